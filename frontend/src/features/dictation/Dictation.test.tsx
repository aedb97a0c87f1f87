import { act, fireEvent, render, screen, waitFor } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { composerBox } from "@/state/focus";
import { setDraft, useStore } from "@/state/store";
import { fakeHost, refusing } from "@/test/host";
import { maxSeconds } from "./hold";
import { insert } from "./insert";
import { TakeNotes } from "./TakeNotes";
import { useTakes } from "./takes";
import { TalkButton } from "./TalkButton";

/** What the page has opened. */
let tracks, contexts, taps, getUserMedia;

function newStream() {
  const track = Object.assign(new EventTarget(), { live: true, stop: () => (track.live = false) });
  tracks.push(track);
  return { getTracks: () => [track] };
}

beforeEach(() => {
  [tracks, contexts, taps, getUserMedia] = [[], [], [], vi.fn(async () => newStream())];
  navigator.mediaDevices = { getUserMedia };
  Element.prototype.setPointerCapture = () => {};
  const node = () => ({ port: {}, connect: (next) => next, disconnect() {} });
  vi.stubGlobal("AudioWorkletNode", function () {
    return (taps[taps.length] = node());
  });
  vi.stubGlobal("AudioContext", function () {
    const context = {
      live: true,
      audioWorklet: { addModule() {} },
      createMediaStreamSource: node,
      resume() {},
    };
    return (contexts[contexts.length] = Object.assign(context, { close: () => (context.live = false) }));
  });
  useTakes.setState([], true);
  useStore.setState({ current: "a", drafts: {} });
});
afterEach(() => vi.useRealTimers());

function Window() {
  const draft = useStore((store) => store.drafts[store.current] ?? "");
  return (
    <>
      <TakeNotes />
      <textarea ref={composerBox} value={draft} readOnly />
      <TalkButton />
    </>
  );
}

function open(methods) {
  const { host } = fakeHost({ Transcribe: () => "Hello.", ...methods });
  return { host, ...render(<Window />) };
}

const button = (name = "Hold to dictate") => screen.getByRole("button", { name });
const press = () => fireEvent(button(), new MouseEvent("pointerdown", { bubbles: true }));
const release = () => fireEvent.pointerUp(button());
const isOn = () => [...tracks, ...contexts].some(({ live }) => live);
const settle = () => act(async () => {});
const drafts = () => useStore.getState().drafts;

async function say(seconds = 1) {
  await settle();
  act(() => taps.at(-1).port.onmessage({ data: new Float32Array(16_000 * seconds).fill(0.5) }));
}

async function dictate() {
  press();
  await say();
  release();
  await settle();
}

test.each([
  ["Ctrl+M", "{Control>}{m>3}", "{/m}{/Control}"],
  ["Ctrl+M, with Ctrl let go first", "{Control>}{m>}", "{/Control}"],
  ["Space", "{ >3}", "{/ }"],
  ["Enter", "{Enter>3}", "{/Enter}"],
])("holding %s dictates, and sends no request", async (_, down, up) => {
  const { host } = open();
  const user = userEvent.setup();
  button().focus();
  await user.keyboard(down);
  await say(2);
  expect([tracks.length, isOn(), screen.getByRole("timer").textContent]).toEqual([1, true, "0:02"]);
  await user.keyboard(up);
  expect(isOn()).toBe(false);
  await waitFor(() => expect(drafts()).toEqual({ a: "Hello." }));
  expect(atob(host.Transcribe.mock.calls[0][0].wav)).toHaveLength(44 + 64_000);
  expect(host.Submit).not.toHaveBeenCalled();
});

test.each([
  ["blur", () => fireEvent.blur(window)],
  ["a cancelled pointer", () => fireEvent.pointerCancel(button())],
  ["an unplugged device", () => tracks[0].dispatchEvent(new Event("ended"))],
  ["the time limit", () => vi.advanceTimersByTime(maxSeconds * 1000)],
  ["unmounting", ({ rerender }) => rerender(<TakeNotes />)],
  [
    "hiding",
    () => {
      vi.spyOn(document, "hidden", "get").mockReturnValue(true);
      fireEvent(document, new Event("visibilitychange"));
    },
  ],
])("%s turns the microphone off, and what was said waits for the user", async (_, interrupt) => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const opened = open();
  press();
  await say();
  await act(async () => interrupt(opened));
  expect(isOn()).toBe(false);
  expect(opened.host.Transcribe).not.toHaveBeenCalled();
  fireEvent.click(button("Transcribe"));
  await settle();
  expect(drafts()).toEqual({ a: "Hello." });
});

test("a microphone that opens after the release is turned off at once, and not the next hold's", async () => {
  open();
  let grant;
  getUserMedia.mockReturnValueOnce(new Promise((resolve) => (grant = resolve)));
  press();
  await settle();
  release();
  screen.getByText(/too short/);
  press();
  await say();
  await act(async () => grant(newStream()));
  expect(tracks.map(({ live }) => live)).toEqual([true, false]);
  expect(taps).toHaveLength(1);
});

test("a tap opens no microphone, and nor does a hold without a server", async () => {
  const { host } = open();
  press();
  release();
  await settle();
  host.CheckDictation.mockImplementation(refusing("Choose a server."));
  press();
  expect((await screen.findByRole("alert")).textContent).toBe("Choose a server.Open Settings");
  expect(getUserMedia).not.toHaveBeenCalled();
});

test("Esc drops the recording, and the key's repeats do not start another", async () => {
  const { host } = open();
  const shortcut = { key: "m", code: "KeyM", ctrlKey: true };
  fireEvent.keyDown(window, shortcut);
  await say();
  fireEvent.keyDown(window, { key: "Escape", code: "Escape" });
  fireEvent.keyDown(window, shortcut);
  await settle();
  expect([isOn(), tracks.length]).toEqual([false, 1]);
  fireEvent.keyUp(window, shortcut);
  await settle();
  expect(host.Transcribe).not.toHaveBeenCalled();
});

test("Esc cancels a transcription, and words that still come are dropped", async () => {
  let answer;
  const { host } = open({ Transcribe: () => new Promise((resolve) => (answer = resolve)) });
  await dictate();
  fireEvent.keyDown(window, { key: "Escape", code: "Escape" });
  await act(async () => answer("Too late."));
  expect(host.CancelTranscription).toHaveBeenCalledWith(host.Transcribe.mock.calls[0][0].id);
  expect(drafts()).toEqual({});
});

test("words go where they were spoken, in their order", async () => {
  const answers = [];
  open({ Transcribe: () => new Promise((resolve) => answers.push(resolve)) });
  await dictate();
  await dictate();
  act(() => useStore.setState({ current: "b" }));
  await act(async () => answers[0]("One."));
  await act(async () => answers[1]("Two."));
  expect(drafts()).toEqual({ a: "One. Two." });
});

test("a failed transcription is tried again with the same recording, unless that was at fault", async () => {
  const { host } = open();
  host.Transcribe.mockImplementationOnce(refusing("The server failed."));
  await dictate();
  await userEvent.click(button("Try again"));
  expect(drafts()).toEqual({ a: "Hello." });
  expect(host.Transcribe.mock.calls[1][0].wav).toBe(host.Transcribe.mock.calls[0][0].wav);

  host.Transcribe.mockRejectedValueOnce(JSON.stringify({ code: "invalid", message: "No speech." }));
  await dictate();
  expect(screen.getByRole("alert").textContent).toBe("No speech.");
});

test.each([
  ["NotFoundError", /No microphone/],
  ["NotAllowedError", /Privacy & security/],
  ["NotReadableError", /Close any program/],
  ["NotSupportedError", /GStreamer/],
])("%s is explained", async (name, advice) => {
  open();
  getUserMedia.mockRejectedValue(new DOMException("", name));
  press();
  await screen.findByText(advice);
  expect([isOn(), screen.queryByRole("timer")]).toEqual([false, null]);
});

test.each([
  ["Sort|.", "them", "Sort them|."],
  ["|files", "Sort", "Sort| files"],
  ["Sort (|) \n", "all", "Sort (all|) \n"],
  ["One.\n|", "Two.", "One.\nTwo.|"],
  ["整理|文件", "下载", "整理下载|文件"],
])("at the caret of %j, %j is spaced as it would be typed", (draft, words, want) => {
  open();
  const box = composerBox.current;
  act(() => setDraft(draft.replace("|", ""), "a"));
  box.focus();
  box.setSelectionRange(draft.indexOf("|"), draft.indexOf("|"));
  act(() => insert(words, "a"));
  expect(`${box.value.slice(0, box.selectionEnd)}|${box.value.slice(box.selectionEnd)}`).toBe(want);
});

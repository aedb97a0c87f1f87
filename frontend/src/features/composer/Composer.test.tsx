import { act, fireEvent, render, screen, waitFor } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, onTestFinished, test, vi } from "vitest";
import { runQueues } from "@/state/queue";
import { useStore } from "@/state/store";
import { emptyTranscript, fold } from "@/state/transcript";
import { eventsUntil } from "@/test/fixtures";
import { fakeHost, refusing } from "@/test/host";
import { Composer } from "./Composer";

function show(methods) {
  const fake = fakeHost(methods);
  render(<Composer />);
  return { ...fake, box: screen.getByRole("textbox") };
}

test("Enter sends, and Shift+Enter breaks the line", async () => {
  const { host, box } = show();
  await userEvent.keyboard("{Enter}a{Shift>}{Enter}{/Shift}b{Enter}");
  expect(host.Submit).toHaveBeenCalledExactlyOnceWith({ text: "a\nb" });
  expect(box.value).toBe("");
  expect(document.activeElement).toBe(box);
});

test("the Enter that ends an IME composition does not send", async () => {
  const { host, box } = show();
  await userEvent.keyboard("你好");
  fireEvent.keyDown(box, { key: "Enter", isComposing: true });
  fireEvent.keyDown(box, { key: "Enter", keyCode: 229 });
  expect(host.Submit).not.toHaveBeenCalled();
});

test("a refused request comes back with the cause", async () => {
  const { box } = show({ Submit: refusing("Choose a model first.") });
  await userEvent.keyboard("Hello{Enter}");
  await waitFor(() => expect(box.value).toBe("Hello"));
  expect(useStore.getState().notice).toBe("Choose a model first.");
});

test("requests typed during a task start one by one, and wait after a task that did not complete", async () => {
  const conversation = "conversation-1";
  useStore.setState({
    current: conversation,
    transcript: fold(emptyTranscript, eventsUntil("call_started")),
  });
  const { host, push } = show();
  onTestFinished(runQueues());
  const sent = () => host.Submit.mock.calls.map(([{ text }]) => text);
  const finish = (seq, state) => act(() => push({ type: "task_finished", conversation, seq, state }));
  await userEvent.keyboard("One{Enter}Two{Enter}Thre{Enter}{ArrowUp}e{Enter}");
  await userEvent.click(screen.getAllByRole("button", { name: "Move to the front" })[1]);
  expect(sent()).toEqual([]);
  finish(100, "completed");
  finish(100, "completed");
  expect(sent()).toEqual(["Three"]);
  await userEvent.click(screen.getByRole("button", { name: "Stop" }));
  expect(host.Stop).toHaveBeenCalledExactlyOnceWith("task-1");
  finish(110, "cancelled");
  expect(sent()).toEqual(["Three"]);
  expect(screen.getAllByRole("listitem").map((row) => row.textContent)).toEqual(["One", "Two"]);
});

test.each(["/home/me/notes.txt", "/new is a word", "write to me@example.com"])(
  "%s is a request",
  async (text) => {
    const { host } = show();
    await userEvent.keyboard(`${text}{Enter}`);
    await waitFor(() => expect(host.Submit).toHaveBeenCalledExactlyOnceWith({ text }));
  },
);

test("WebView2 is asked where a dropped file is, so that the task works on it and not on a copy", () => {
  const { host, wails } = show();
  Object.assign(wails, { CanResolveFilePaths: () => true, ResolveFilePaths: vi.fn() });
  const report = new File(["abc"], "report.pdf");
  fireEvent.drop(window, {
    dataTransfer: { types: ["Files"], files: [report, new File(["abc"], "shot.PNG")] },
  });
  expect(wails.ResolveFilePaths).toHaveBeenCalledExactlyOnceWith(0, 0, [report]);
  expect(screen.getAllByRole("listitem")).toHaveLength(1);
  expect(host.ReferToCopy).not.toHaveBeenCalled();
});

const paste = (box, files, text = {}) =>
  fireEvent.paste(box, {
    clipboardData: { files, types: Object.keys(text), getData: (type) => text[type] ?? "" },
  });

test("a request waits for its images, and keeps them if it is refused", async () => {
  let resolve;
  const promise = new Promise((settle) => (resolve = settle));
  const { host, box } = show({ Attach: () => promise, Submit: refusing("Busy.") });
  paste(box, [new File(["abc"], "shot.png")]);
  await userEvent.keyboard("Look{Enter}");
  expect(host.Submit).not.toHaveBeenCalled();
  resolve({ id: "image-1", name: "shot.png" });
  await screen.findByRole("img", { name: "shot.png" });
  expect(host.Attach).toHaveBeenCalledExactlyOnceWith("shot.png", "YWJj");
  await userEvent.keyboard("{Enter}");
  expect(host.Submit).toHaveBeenCalledExactlyOnceWith({ text: "Look", images: ["image-1"] });
  await userEvent.click(await screen.findByRole("button", { name: "Remove shot.png" }));
  expect(host.Detach).toHaveBeenCalledExactlyOnceWith("image-1");
});

test("copied cells stay text, and images past the limits are refused at once", () => {
  const { box } = show({ Attach: () => new Promise(() => {}) });
  const small = new File(["abc"], "shot.png");
  paste(box, [small], { "text/plain": "1\t2", "text/html": "<table>" });
  paste(box, [new File([new Uint8Array(15 * 2 ** 20 + 1)], "huge.png")]);
  expect(useStore.getState().notice).toContain("huge.png: it is larger than 15 MB");
  expect(screen.queryByRole("listitem")).toBeNull();
  fireEvent.drop(window, { dataTransfer: { types: ["Files"], files: Array(9).fill(small) } });
  expect(useStore.getState().notice).toContain("8 images at most");
  expect(screen.getAllByRole("listitem")).toHaveLength(8);
});

import { act, render, screen, waitFor } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { followSpeech, useSpeech } from "@/state/speech";
import { useStore } from "@/state/store";
import { fixtures } from "@/test/fixtures";
import { fakeHost } from "@/test/host";
import { ReadButton } from "./ReadButton";
import { SpeechControls } from "./SpeechControls";
import { SpeechNotice } from "./SpeechNotice";

afterEach(() => useSpeech.setState({}, true));

const button = (name: string) => screen.getByRole("button", { name });

function show(methods = {}) {
  const { host, wails } = fakeHost(methods);
  let listener;
  wails.EventsOn = (_, given) => ((listener = given), () => true);
  onTestFinished(followSpeech());
  render(
    <>
      <SpeechControls />
      <ReadButton task="a" />
      <SpeechNotice />
    </>,
  );
  return { host, tell: (news) => act(() => listener(news)) };
}

test("an answer is read on request, and either Stop or Esc silences it", async () => {
  const { host, tell } = show();
  await userEvent.keyboard("{Escape}");
  await userEvent.click(button("Read aloud"));
  expect(host.ReadAloud).toHaveBeenCalledWith("a");
  expect(host.StopSpeaking).not.toHaveBeenCalled();

  tell({ speaking: true, task: "a" });
  for (const stop of screen.getAllByRole("button", { name: "Stop reading" })) await userEvent.click(stop);
  await userEvent.keyboard("{Escape}");
  expect(host.StopSpeaking).toHaveBeenCalledTimes(3);
  tell({ speaking: false, task: "a" });
  expect(screen.queryByRole("button", { name: "Stop reading" })).toBeNull();
});

test("the host hears of each conversation that comes into view, and of a page that covers it", async () => {
  const { host } = show();
  for (const change of [{ current: "one" }, { revision: 1 }, { page: "history" as const }])
    act(() => useStore.setState(change));
  await waitFor(() => expect(host.Listen.mock.calls).toEqual([[""], ["one"], [""]]));
});

test("the switch shows what the host has stored", async () => {
  const { host } = show({ Setup: () => ({ ...fixtures.Setup[0], read_aloud: true }) });
  await userEvent.click(screen.getByRole("button", { name: "Read every answer aloud", pressed: false }));
  expect(host.SetReadAloud).toHaveBeenCalledWith(true);
  await screen.findByRole("button", { name: "Read every answer aloud", pressed: true });
});

test("a failure stays until the next attempt, and leads to the settings", async () => {
  const { tell } = show();
  const failure = { speaking: false, task: "a", failed: true, notice: "It is down." };
  tell(failure);
  expect(screen.getByRole("alert").textContent).toContain("It is down.");
  tell({ speaking: true, task: "a" });
  expect(screen.queryByRole("alert")).toBeNull();
  tell(failure);
  await userEvent.click(button("Voice settings"));
  expect(useStore.getState().settings).toBe("voice");
});

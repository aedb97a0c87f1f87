import { render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test, vi } from "vitest";
import { fakeHost, refusing } from "@/test/host";
import { ReadingAloud } from "./ReadingAloud";

const none = { endpoint: { base_url: "", model: "" } };
const setup = { dictation: none, speech: none, read_aloud: false, dictation_presets: [] };

const press = (name: string, role = "button") => userEvent.click(screen.getByRole(role, { name }));

test("a server is tested before it is saved, and the page says where the text goes", async () => {
  const speech_host = { name: "api.openai.com", on_this_pc: false, key_store: "none" };
  const { host } = fakeHost({
    TestSpeech: refusing("It needs a key."),
    SaveSpeech: (speech) => ({ ...setup, speech, speech_host }),
  });
  const onChange = vi.fn();
  const { rerender } = render(<ReadingAloud setup={setup} onChange={onChange} />);
  screen.getByText(/sends the text nowhere/);
  await press("OpenAI", "radio");
  await press("1.5×", "radio");
  await press("Test");
  expect((await screen.findByRole("alert")).textContent).toBe("It needs a key.");
  expect(host.SaveSpeech).not.toHaveBeenCalled();

  await press("Save");
  const endpoint = { base_url: "https://api.openai.com/v1", model: "gpt-4o-mini-tts" };
  expect(host.SaveSpeech).toHaveBeenCalledWith({ endpoint, voice: "alloy", speed: 1.5 });
  rerender(<ReadingAloud setup={onChange.mock.calls[0][0]} onChange={onChange} />);
  screen.getByText(/leaves this PC, for api.openai.com/);
});

test("leaving the page silences a test", async () => {
  const { host } = fakeHost({ TestSpeech: () => new Promise(() => {}) });
  const { unmount } = render(<ReadingAloud setup={setup} onChange={() => {}} />);
  await press("Test");
  screen.getByRole("button", { name: "Stop reading" });
  unmount();
  expect(host.StopSpeaking).toHaveBeenCalledOnce();
});

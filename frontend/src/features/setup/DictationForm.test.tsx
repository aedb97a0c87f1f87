import { render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { useState } from "react";
import { expect, test } from "vitest";
import { fakeHost, refusing } from "@/test/host";
import { DictationForm } from "./DictationForm";

const groq = { base_url: "https://groq.invalid/v1", model: "whisper" };
const none = {
  dictation: { endpoint: { base_url: "", model: "" } },
  dictation_presets: [{ name: "Groq", endpoint: groq, in_use: true }],
};

function Page() {
  const [setup, setSetup] = useState(none);
  return <DictationForm setup={setup} onChange={setSetup} />;
}

const click = (name, role = "button") => userEvent.click(screen.getByRole(role, { name }));

test("the chat provider is offered, and the page says where speech goes", async () => {
  const { host } = fakeHost({
    TestDictation: refusing("No such model."),
    SaveDictation: (dictation) => ({
      ...none,
      dictation,
      dictation_host: { name: "groq.invalid", on_this_pc: false, key_store: "keyring" },
    }),
  });
  render(<Page />);
  await click("Groq (your provider)", "radio");
  await click("Test");
  await screen.findByText("No such model.");
  await userEvent.type(screen.getByLabelText("Spoken language"), "de");
  expect(screen.queryByText("No such model.")).toBeNull();
  await click("Save");
  await screen.findByText(/leaves this PC, for groq.invalid/);
  expect(host.SaveDictation).toHaveBeenCalledWith({ endpoint: groq, language: "de" });
});

test("a key that was typed does not follow to another server", async () => {
  const { host } = fakeHost();
  render(<Page />);
  await click("Groq (your provider)", "radio");
  await userEvent.type(screen.getByLabelText("API key"), "secret");
  await userEvent.clear(screen.getByLabelText("Address"));
  await userEvent.type(screen.getByLabelText("Address"), "http://other.invalid");
  await click("Test");
  expect(host.TestDictation.mock.calls[0][0].endpoint).toEqual({ ...groq, base_url: "http://other.invalid" });
});

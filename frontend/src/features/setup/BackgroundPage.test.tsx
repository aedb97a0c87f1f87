import { fireEvent, render, screen } from "@testing-library/react";
import { expect, test } from "vitest";
import { fakeHost, refusing } from "@/test/host";
import { BackgroundPage } from "./BackgroundPage";

function show(state, methods = {}) {
  const usual = { tray: true, close_to_tray: true, login: "off", command: "steward --compose" };
  const { host } = fakeHost({ Background: () => ({ ...usual, ...state }), ...methods });
  render(<BackgroundPage />);
  return host;
}

const findSwitch = (name) => screen.findByRole("switch", { name });

test("with no tray, closing is shown to quit", async () => {
  show({ tray: false });
  const closing = await findSwitch("Close to the tray");
  expect([closing.getAttribute("aria-checked"), closing.hasAttribute("disabled")]).toEqual(["false", true]);
  screen.getByText(/closing the window quits Steward/);
  screen.getByText("steward --compose");
});

test("starting at login shows what the system says", async () => {
  const state = { login: "disabled" };
  const host = show(state, { SetStartAtLogin: () => (state.login = "on") });
  await screen.findByText(/switched off in the system's list/);
  fireEvent.click(await findSwitch("Start at login"));
  await screen.findByRole("switch", { name: "Start at login", checked: true });
  expect(host.SetStartAtLogin).toHaveBeenCalledWith(true);
});

test("a hotkey is chosen by pressing it, and one that is taken says so", async () => {
  const state = { hotkey: "Ctrl+Alt+Space", hotkey_problem: "Another program has taken it." };
  const host = show(state, { SetHotkey: refusing("Input methods use it.") });
  await screen.findByText("Another program has taken it.");
  const field = screen.getByLabelText("Keys");
  fireEvent.keyDown(field, { key: "Tab", code: "Tab", shiftKey: true });
  fireEvent.keyDown(field, { key: "Control", code: "ControlLeft", ctrlKey: true });
  // On a French keyboard, and then on a Russian one.
  fireEvent.keyDown(field, { key: "a", code: "KeyQ", ctrlKey: true, altKey: true });
  fireEvent.keyDown(field, { key: "А", code: "KeyF", ctrlKey: true, shiftKey: true });
  await screen.findByText("Input methods use it.");
  fireEvent.click(await findSwitch("Hotkey"));
  expect(host.SetHotkey.mock.calls).toEqual([["Ctrl+Alt+A"], ["Ctrl+Shift+F"], ["off"]]);
});

import { render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test } from "vitest";
import { fakeHost, refusing } from "@/test/host";
import { BrowserPage } from "./BrowserPage";

const click = async (name: string) => userEvent.click(await screen.findByRole("button", { name }));

const found = { settings: {}, name: "Edge", path: "C:\\Edge\\msedge.exe" };

test("the browser that was found opens, and its profile goes only after the warning", async () => {
  const { host } = fakeHost({
    BrowserSetup: () => found,
    ShowBrowser: refusing("Another Steward is using it."),
    ClearBrowser: () => undefined,
  });
  render(<BrowserPage />);
  await screen.findByText("Edge");
  await click("Open Steward's browser");
  await screen.findByText("Another Steward is using it.");
  await click("Clear…");
  expect(host.ClearBrowser).not.toHaveBeenCalled();
  await click("Clear for good");
  expect(host.ClearBrowser).toHaveBeenCalledOnce();
});

test("attaching comes after its warning", async () => {
  const { host } = fakeHost({ BrowserSetup: () => found, SaveBrowser: () => found });
  render(<BrowserPage />);
  await userEvent.click(await screen.findByRole("switch"));
  screen.getByText(/every site that you are logged in to/);
  expect(host.SaveBrowser).not.toHaveBeenCalled();
  await click("Use my browser");
  expect(host.SaveBrowser).toHaveBeenCalledWith({ attach: true });
});

test("a program that is refused stays in its field", async () => {
  fakeHost({
    BrowserSetup: () => ({ settings: {}, problem: "None was found." }),
    SaveBrowser: refusing("That is no program."),
  });
  render(<BrowserPage />);
  await screen.findByText("None was found.");
  await userEvent.type(screen.getByLabelText("Another browser's program"), "x{Enter}");
  await screen.findByText("That is no program.");
  screen.getByDisplayValue("x");
});

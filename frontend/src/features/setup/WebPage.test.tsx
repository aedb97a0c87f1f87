import { render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test } from "vitest";
import { fakeHost, refusing } from "@/test/host";
import { WebPage } from "./WebPage";

const none = { search: { service: "off" }, key_store: "none", allowed_hosts: [] };

const click = async (name, role = "button") => userEvent.click(await screen.findByRole(role, { name }));

test("a key is tested, saved, and goes to its own service alone", async () => {
  const { host } = fakeHost({
    WebSetup: () => none,
    TestWebSearch: refusing("The key is wrong."),
    SaveWebSearch: () => ({ ...none, search: { service: "brave" }, key_store: "keyring" }),
  });
  render(<WebPage />);
  await click("Tavily", "radio");
  await userEvent.type(screen.getByLabelText("API key"), "t");
  await click("Test");
  await screen.findByText("The key is wrong.");
  await click("Brave Search", "radio");
  await userEvent.type(screen.getByLabelText("API key"), "b");
  await click("Save");
  await screen.findByText("The key is kept in the system keyring.");
  expect(host.SaveWebSearch).toHaveBeenCalledWith({ service: "brave", key: "b" });
  expect(screen.queryByDisplayValue("b")).toBeNull();
});

test("a private host is allowed, and no longer", async () => {
  const { host } = fakeHost({
    WebSetup: () => none,
    AllowHost: (name) => ({ ...none, allowed_hosts: [name] }),
    DisallowHost: () => none,
  });
  render(<WebPage />);
  await userEvent.type(await screen.findByLabelText("Host to allow"), "nas:80{Enter}");
  await click("Stop allowing nas:80");
  expect(host.DisallowHost).toHaveBeenCalledWith("nas:80");
  expect(screen.queryByText("nas:80")).toBeNull();
});

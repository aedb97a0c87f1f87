import { render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test } from "vitest";
import { fakeHost, refusing } from "@/test/host";
import { SharedLibrary } from "./SharedLibrary";

const click = async (name) => userEvent.click(await screen.findByRole("button", { name }));

test("sharing comes after the warning, and the password leaves the page", async () => {
  const { host } = fakeHost({
    SharedLibrary: () => ({ url: "", host: "" }),
    TestSharedLibrary: refusing("The password is wrong."),
    ShareLibrary: () => ({ documents: 3, collections: 1, encrypted: false }),
  });
  render(<SharedLibrary />);
  await userEvent.type(await screen.findByLabelText("Database address"), "postgres://n");
  screen.getByText(/anyone who can use that database/);
  await userEvent.type(screen.getByLabelText("Password"), "p");
  await click("Test connection");
  await screen.findByText("The password is wrong.");
  expect(host.ShareLibrary).not.toHaveBeenCalled();
  await click("Share");
  await screen.findByText(/3 documents in 1 collection.*not encrypted/);
  expect(host.ShareLibrary).toHaveBeenCalledWith({ url: "postgres://n", password: "p" });
  expect(screen.queryByDisplayValue("p")).toBeNull();
});

test("stopping says what stayed on the server", async () => {
  fakeHost({
    SharedLibrary: () => ({ url: "postgres://nas:5432/l", host: "nas:5432" }),
    StopSharing: refusing("They are still there."),
  });
  render(<SharedLibrary />);
  await screen.findByText(/The index is on nas:5432/);
  await click("Stop sharing");
  await screen.findByText("They are still there.");
});

import { fireEvent, render, screen, within } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { createRef } from "react";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "@/state/sync";
import { fixtures } from "@/test/fixtures";
import { fakeHost, refusing } from "@/test/host";
import { HomeContext } from "@/ui/PathText";
import { Vault } from "./Vault";

const [example] = fixtures.Vault;
const item = (id, name) => ({ ...example.items[0], id, path: `/home/user/${name}` });
const three = () => [
  item("1", "Downloads/a.txt"),
  item("2", "Downloads/b\u202E.txt"),
  item("3", "Documents/Cafe\u0301"),
];

const press = async (name) => userEvent.click(await screen.findByRole("button", { name }));
const confirm = (name) => userEvent.click(within(screen.getByRole("dialog")).getByRole("button", { name }));

async function open(items, methods) {
  const fake = fakeHost({
    Vault: () => ({ ...example, items: [...items], count: items.length }),
    ...methods,
  });
  render(
    <HomeContext value="/home/user">
      <Vault titleRef={createRef()} />
    </HomeContext>,
  );
  await screen.findByRole("meter");
  return fake;
}

test("an item says what it is, where it was and why it is here", async () => {
  await open(three());
  expect(screen.getAllByRole("listitem")[1].textContent).toMatch(
    /^b⟨U\+202E⟩\.txt~\/DownloadsDeleted.*48\.2 kB · 3 filesAbout to expire/,
  );
  expect(screen.getByRole("meter").getAttribute("aria-valuetext")).toBe("48.2 kB of 5 GB");
});

test.each([" DOWNLOADS\\a", "~/downloads/a", "/home/user/Downloads/a", "café"])(
  "a search for %j finds one",
  async (text) => {
    await open(three());
    await userEvent.type(screen.getByRole("textbox"), text);
    expect(screen.getAllByRole("listitem")).toHaveLength(1);
  },
);

test("a restore says where each item went", async () => {
  const beside = "/home/user/Downloads/a (restored).txt";
  const { host } = await open(three(), {
    RestoreFromVault: () => [
      { kind: "create", path: "/home/user/Documents", folder: true },
      { kind: "create", path: three()[2].path, restored: true },
      { kind: "create", path: beside, restored: true },
    ],
  });
  await userEvent.click(screen.getByRole("checkbox", { name: "Select all" }));
  await userEvent.click(screen.getByRole("checkbox", { name: "Select b⟨U+202E⟩.txt" }));
  await press("Restore");
  expect(host.RestoreFromVault).toHaveBeenCalledExactlyOnceWith(["1", "3"]);
  expect((await screen.findByRole("status")).textContent).toMatch(/^Restored 2 items\. One name was taken/);
  await press("Show a (restored).txt in its folder");
  expect(host.ShowInFolder).toHaveBeenCalledWith(beside);
});

test("a refused restore says why", async () => {
  await open(three(), { RestoreFromVault: refusing("The disk is full.") });
  await press("Restore a.txt");
  expect((await screen.findByRole("alert")).textContent).toBe("The disk is full.");
});

test("deleting asks first, and spares what the search hides", async () => {
  const { host } = await open(three());
  await userEvent.click(screen.getByRole("checkbox", { name: "Select all" }));
  await userEvent.type(screen.getByRole("textbox"), "a.txt");
  await press("Delete for good");
  expect(screen.getByRole("dialog").textContent).toContain("can then no longer be undone");
  await userEvent.keyboard("{Enter}{Escape}");
  expect(host.PurgeFromVault).not.toHaveBeenCalled();
  await press("Delete for good");
  await confirm("Delete for good");
  expect(host.PurgeFromVault).toHaveBeenCalledExactlyOnceWith(["1"]);
});

test("the window's focus refreshes the vault, and emptying spares what came after the question", async () => {
  const items = three();
  const { host } = await open(items);
  onTestFinished(connect());
  await press("Empty the vault");
  items.push(item("4", "late.txt"));
  fireEvent.focus(window);
  await screen.findByText("late.txt");
  await confirm("Empty the vault");
  expect(host.PurgeFromVault).toHaveBeenCalledExactlyOnceWith(["1", "2", "3"]);
});

test("higher caps are saved, lower ones only when confirmed, and no number never", async () => {
  const { host } = await open([]);
  expect(screen.queryByText("The vault is empty")).not.toBeNull();
  async function enter(label, keys) {
    await press("Limits");
    await userEvent.clear(screen.getByLabelText(label));
    await userEvent.type(screen.getByLabelText(label), keys);
  }
  await enter("Days to keep", "60{Enter}");
  await enter("Days to keep", "{Enter}0{Enter}{Escape}");
  await enter("Size in GB", "1{Enter}{Enter}");
  expect(host.SetVaultCaps.mock.calls).toEqual([[{ days: 60, gigabytes: 5 }]]);
  expect(screen.getByRole("dialog").textContent).toContain(
    "does not fit in 1 GB, is deleted for good at once",
  );
  await confirm("Lower the limits");
  expect(host.SetVaultCaps).toHaveBeenLastCalledWith({ days: 30, gigabytes: 1 });
});

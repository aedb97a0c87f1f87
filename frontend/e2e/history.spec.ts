import { expectAccessible } from "./rig/accessible";
import { call } from "./rig/model";
import { expect, test } from "./rig/test";

test("undo around a later edit, History and the vault", async ({ app, machine, page }) => {
  const { ask, button, card, receipt } = app;
  const { downloads, model, run } = machine;
  await page.setViewportSize({ width: 900, height: 600 });
  for (const name of ["list.txt", "photo.jpg", "old.log"]) downloads.write(name, `first ${name}`);
  const calls = [
    call("file_write", { path: "list.txt", content: "by Steward" }),
    call("fs_move", { from: "photo.jpg", to: "Photos/photo.jpg" }),
    call("fs_delete", { path: "old.log" }),
  ];
  model.willReply({ calls: [call("file_read", { path: "list.txt" })] }, { calls }, { text: "Tidied." });
  const entry = page.getByRole("article", { name: "Tidy up." });
  const tidied = ["Photos", "Photos/photo.jpg", "list.txt"];

  await test.step("a card can be answered on a page, which then shows its task", async () => {
    await ask("Tidy up.");
    await expect(card).toBeVisible();
    await button("History").click();
    await expect(page.getByText("Nothing has been changed yet")).toBeVisible();
    await button("Approve").click();
    await expect(entry.getByRole("button", { name: "Undo" })).toBeEnabled();
    expect(downloads.names()).toEqual(tidied);
    await button("View chat").click();
  });

  await test.step("undo names the later edit, and undoes the rest", async () => {
    downloads.write("list.txt", "by the user");
    const edited = downloads.snapshot();
    await receipt.getByRole("button", { name: "Undo" }).click();
    await expect(receipt.getByRole("list", { name: "In the way" })).toHaveText(
      "~/Downloads/list.txt has been edited since",
    );
    expect(downloads.snapshot()).toEqual(edited);
    await expectAccessible(page);
    await button("Undo the rest").click();
    await expect(receipt).toContainText("These changes were partly undone.");
    await expect(button("Undo")).toBeFocused();
    await expect(receipt.getByRole("list", { name: "Changes" }).getByRole("listitem")).toHaveText([
      /^Edited/,
      /^Undone: Created/,
      /^Undone: Moved/,
      /^Undone: Deleted/,
    ]);
    expect(downloads.names()).toEqual(["list.txt", "old.log", "photo.jpg"]);
  });

  await test.step("History redoes it", async () => {
    await button("History").click();
    await expect(entry).toContainText("Partly undone");
    await button("Redo").click();
    await expect(button("Redo")).toBeHidden();
    await expect(button("Undo")).toBeFocused();
    expect(downloads.names()).toEqual(tidied);
  });

  await test.step("the vault restores the first version beside the user's", async () => {
    await button("Vault").click();
    await expect(page.getByRole("group", { name: "Items" }).getByRole("listitem")).toHaveCount(2);
    await button("Restore list.txt").click();
    await expect(page.getByRole("status")).toContainText("~/Downloads/list (restored).txt");
    await expectAccessible(page);
    expect(downloads.read("list (restored).txt")).toBe("first list.txt");
    expect(downloads.read("list.txt")).toBe("by the user");
  });

  await test.step("the pages follow the command line", async () => {
    expect(await run("steward", {}, ["undo", "--rest"]).status()).toBe(0);
    await expect(page.getByText("The vault is empty")).toBeVisible();
    expect(downloads.read("old.log")).toBe("first old.log");
  });
});

test("redo around a later edit, and the vault's limits and Empty", async ({ app, machine, page }) => {
  const { ask, button } = app;
  const { downloads, model } = machine;
  for (const name of ["a.log", "b.log"]) downloads.write(name, "old");
  const calls = [call("fs_delete", { path: "a.log" }), call("fs_delete", { path: "b.log" })];
  model.willReply({ calls }, { text: "Deleted." });
  await ask("Delete the logs.");
  await button("Approve").click();
  await button("Undo").click();
  await expect(button("Redo")).toBeEnabled();

  downloads.write("a.log", "by the user");
  await button("Redo").click();
  await button("Redo the rest").click();
  await expect.poll(() => downloads.names()).toEqual(["a.log"]);

  await button("Vault").click();
  await button("Limits").click();
  await page.getByLabel("Days to keep").fill("90");
  await expectAccessible(page);
  await button("Save").click();
  await expect(page.getByText("1 item · kept for 90 days")).toBeVisible();

  await button("Empty the vault").click();
  await expectAccessible(page);
  await page.getByRole("dialog").getByRole("button", { name: "Empty the vault" }).click();
  await expect(page.getByText("The vault is empty")).toBeVisible();
  expect(downloads.read("a.log")).toBe("by the user");
});

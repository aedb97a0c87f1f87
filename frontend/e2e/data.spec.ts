import { execFile } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expectAccessible } from "./rig/accessible";
import { call } from "./rig/model";
import { expect, test } from "./rig/test";
import { openProduction } from "./rig/webkit";

/** Starts `steward run` on a script that deletes a file. It approves that itself, unless it is to ask. */
function deleteFromTerminal({ data, documents, downloads }, name, approve = "safe") {
  const script = join(documents.path, `${name}.json`);
  const calls = [{ name: "fs_delete", arguments: { path: name } }];
  writeFileSync(script, JSON.stringify([{ calls }, { text: "It is in the vault." }]));
  const flags = ["--json", "--approve", approve, "--folder", downloads.path, "--script", script];
  return execFile(join(import.meta.dirname, "../../build/bin/steward"), ["run", ...flags, `Delete ${name}`], {
    env: { STEWARD_HOME: data.path, HOME: documents.path },
  });
}

test("the window follows commands that run beside it", async ({ app, machine, page }) => {
  const { downloads } = machine;
  for (const name of ["a.txt", "b.txt", "c.txt", "kept.txt"]) downloads.write(name, name);
  for (const name of ["a.txt", "b.txt", "c.txt"]) deleteFromTerminal(machine, name).stdin.end();
  const asking = deleteFromTerminal(machine, "kept.txt", "ask");
  const chat = (title) => page.getByRole("navigation").getByRole("button", { name: title });
  try {
    for (const name of ["a.txt", "b.txt", "c.txt"]) {
      await chat(`Delete ${name}`).click();
      await app.button("Undo").click();
      await expect(app.receipt).toContainText("These changes were undone.");
      expect(downloads.has(name)).toBe(true);
    }
    await chat("Delete kept.txt").click();
    await expect(page.getByRole("article")).toContainText("Waiting for your answer in the terminal");
  } finally {
    asking.kill("SIGKILL");
  }
  await expect(page.getByRole("article")).toContainText("The task was interrupted");
  expect(downloads.has("kept.txt")).toBe(true);
});

test("in the production window, a backup mends a damaged database", async ({ machine }) => {
  const { data, documents, downloads, model } = machine;
  const server = { base_url: model.url, model: model.name };
  const settings = { preferences: { welcomed: true }, server, folders: [downloads.path] };
  data.write("settings.json", JSON.stringify(settings));
  downloads.write("Old notes.txt", "Precious");
  const before = downloads.snapshot();
  const archive = join(documents.path, "steward.tar.gz");
  let window = await openProduction(machine);
  // The system's file pickers are out of the page's reach.
  const pick = (path) =>
    window.evaluate((path) => {
      const host = globalThis.go.main.App;
      host.PickBackup = host.PickNewBackup = async () => path;
    }, path);
  async function openDataPage() {
    await window.click("Settings");
    await window.sees("Server address");
    // A tab answers to the mouse going down, not to a click.
    await window.evaluate(() =>
      [...document.querySelectorAll("[role=tab]")]
        .at(-1)
        .dispatchEvent(new MouseEvent("mousedown", { bubbles: true })),
    );
    await window.sees("Data folder");
  }

  model.willReply({ calls: [call("fs_delete", { path: "Old notes.txt" })] }, { text: "It is gone." });
  await window.fill("Message", "Delete my old notes.");
  await window.click("Send");
  await window.click("Approve");
  await window.sees("checks passed");
  await openDataPage();
  await pick(archive);
  await window.click("Back up…");
  await window.sees("Backed up to ~/Documents/steward.tar.gz");
  await window.shoot("20-backed-up");

  await window.app.stop("SIGKILL");
  for (const name of ["steward.db", "steward.db-wal"]) data.write(name, "damaged");
  window = await openProduction(machine);
  await window.sees("database was damaged");
  const [aside] = readdirSync(join(data.path, "set-aside"));
  await window.sees(aside);
  expect(window.app.output()).toContain(aside);
  expect(readFileSync(join(data.path, "set-aside", aside, "steward.db"), "utf8")).toBe("damaged");
  await window.shoot("21-damaged");
  await window.click("Show in folder");
  await expect.poll(() => machine.desktop.opened().join()).toContain("set-aside");
  await window.click("Dismiss");

  await openDataPage();
  await pick(join(data.path, "settings.json"));
  await window.click("Restore…");
  await window.sees("Restore this backup?");
  await window.click("Restore");
  await window.sees("is not a backup that Steward made");
  await window.shoot("22-refused");
  await pick(archive);
  await window.click("Restore…");
  await window.sees("Restore this backup?");
  await window.shoot("23-confirm");
  await window.click("Restore");
  await window.sees("was restored from the backup");
  await window.click("Delete my old notes.");
  await window.click("Undo");
  await window.sees("These changes were undone.");
  expect(downloads.snapshot()).toEqual(before);
  await window.shoot("24-restored");

  // Only a push from the new engine can show a card.
  model.willReply({ calls: [call("fs_delete", { path: "Old notes.txt" })] }, { text: "It is gone again." });
  await window.fill("Message", "Delete them after all.");
  await window.click("Send");
  await window.click("Approve");
  await window.sees("It is gone again.");
});

test("the question before a restore, and a backup's progress", async ({ app, machine, page }) => {
  const backup = join(machine.documents.path, "backup.tar.gz");
  await app.button("Settings").click();
  await page.getByRole("tab", { name: "Data" }).click();
  await app.pick("PickBackup", backup);
  await app.button("Restore…").click();
  await expect(page.getByRole("dialog", { name: "Restore this backup?" })).toContainText("backup.tar.gz");
  await expectAccessible(page);
  await app.button("Cancel").click();

  // A real backup of so little would be over before it could be looked at.
  await page.evaluate(() => void (window.go.main.App.BackUp = () => new Promise(() => {})));
  await app.pick("PickNewBackup", backup);
  await app.button("Back up…").click();
  await expect(page.getByRole("dialog", { name: "Backing up" }).getByRole("progressbar")).toBeVisible();
  await expectAccessible(page);
});

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expectAccessible } from "./rig/accessible";
import { call } from "./rig/model";
import { expect, test } from "./rig/test";

test("a tool that is switched off while its card waits is neither run nor offered again", async ({
  app,
  machine: { downloads, model },
  page,
}) => {
  downloads.write("a.txt", "a");
  model.willReply({ calls: [call("fs_move", { from: "a.txt", to: "b.txt" })] }, { text: "I may not." });
  await app.ask("Rename it.");
  await expect(app.card).toBeVisible();
  expect(model.last.tools).toContain("fs_move");

  await page.keyboard.press("Control+t");
  await expect(page.getByRole("textbox", { name: "Search tools" })).toBeFocused();
  const moving = page.getByRole("switch", { name: "Move or rename" });
  await expect(moving).toBeChecked();
  await expectAccessible(page);
  await page.keyboard.type("RENAME overwritten");
  await expect(page.getByRole("switch")).toHaveCount(1);
  await page.getByRole("radio", { name: "Reminders" }).click();
  await expect(page.getByText("No tool matches")).toBeVisible();
  await page.getByRole("radio", { name: "Files" }).click();
  await moving.press("Space");
  await expect(moving).not.toBeChecked();
  await page.keyboard.press("Escape");

  await app.button("Approve").click();
  await expect(app.answer).toHaveText("I may not.");
  expect(downloads.has("a.txt")).toBe(true);
  expect(model.last.tools).not.toContain("fs_move");

  await app.restart();
  await app.composer.fill("/tools");
  await app.composer.press("Enter");
  await expect(moving).not.toBeChecked();
});

test("an assistant is made, switched to, handed a subtask and deleted", async ({ app, machine, page }) => {
  const { model } = machine;
  model.others = ["verse-model", "another-model"];
  const switchModel = async (name) => {
    await page.getByTitle("Change the model").click();
    await page.getByRole("combobox", { name: "Search models" }).fill(name);
    await expect(page.getByRole("option")).toHaveText([new RegExp(`^${name}`)]);
    await expectAccessible(page);
    await page.keyboard.press("Enter");
    await expect(page.getByTitle("Change the model")).toHaveText(name);
  };
  await switchModel("verse-model");
  await switchModel("another-model");

  await app.button("Assistant: Steward").click();
  await expectAccessible(page);
  await page.getByRole("menuitem", { name: "Manage assistants" }).click();
  await app.button("Duplicate Researcher").click();
  await page.getByLabel("Name", { exact: true }).fill("organiser");
  await page.getByLabel("Instructions").fill("Answer in rhyme.");
  await page.getByRole("button", { name: "Whichever is in use" }).click();
  await page.getByRole("menuitemradio", { name: "verse-model" }).click();
  await page.getByRole("checkbox", { name: "Search files" }).uncheck();
  await app.button("Save assistant").click();
  await expect(page.getByRole("alert")).toContainText("There is already an assistant called organiser");
  await expectAccessible(page);
  await page.getByLabel("Name", { exact: true }).fill("Poet");
  await app.button("Save assistant").click();
  await expect(app.button("New assistant")).toBeFocused();
  await expectAccessible(page);
  await app.button("Close").click();
  await expect(app.button("Assistant: Steward")).toBeFocused();

  await app.composer.fill("/assistant po");
  await app.composer.press("Enter");
  await expect(page.getByTitle("Change the model")).toHaveText("verse-model");
  model.willReply({ text: "Hello, fellow." });
  await app.ask("Greet me.");
  await expect(app.answer).toHaveText("Hello, fellow.");
  expect(model.lastRequest()).toContain("Answer in rhyme.");
  expect(model.last.name).toBe("verse-model");
  expect(model.last.tools).toContain("file_read");
  expect(model.last.tools.filter((name) => ["file_search", "file_write"].includes(name))).toEqual([]);

  await app.restart();
  await page.getByRole("navigation").getByText("Greet me.").click();
  await app.button("Assistant: Poet").click();
  await page.getByRole("menuitemradio", { name: "Steward" }).click();
  model.willReply(
    { calls: [call("dispatch_task", { tasks: [{ goal: "Write a verse", assistant: "Poet" }] })] },
    { text: "A verse, no worse." },
    { text: "The poet has written." },
  );
  await app.ask("Have the poet write.");
  await expect(app.answer).toHaveText("The poet has written.");
  expect(model.last.name).toBe("another-model");
  await page.getByRole("button", { name: /^Worked/ }).click();
  await expect(page.getByText("Poet · verse-model")).toBeVisible();
  await expectAccessible(page);

  await page.keyboard.press("Control+,");
  await page.getByRole("tab", { name: "Assistants" }).click();
  await app.button("Use Poet").click();
  await app.button("Delete Poet").click();
  await expectAccessible(page);
  await app.button("Delete").click();
  await expect(app.button("Use Steward")).toHaveAttribute("aria-pressed", "true");
});

test("budgets and the workspace are set, and the data moves with its undo", async ({
  fresh,
  machine: { env, downloads, documents, model },
  page,
}) => {
  delete env.STEWARD_HOME;
  await fresh.restart();
  await page.evaluate(
    async ([server, ...folders]) => {
      const host = window.go.main.App;
      for (const folder of folders) await host.GrantFolder(folder);
      const { preferences } = await host.SaveConnection({ server });
      await host.SavePreferences({ ...preferences, mode: "auto", welcomed: true });
    },
    [{ base_url: model.url, model: model.name, api: "auto" }, documents.path, downloads.path],
  );
  await page.reload();
  const tab = (name) => page.getByRole("tab", { name }).click();
  await fresh.button("Settings").click();
  await tab("Folders");
  await fresh.button("Make it the workspace").click();
  await expect(page.getByText("New files go to ~/Downloads")).toBeVisible();
  for (const name of ["Folders", "Images", "Approvals", "Appearance"]) {
    await tab(name);
    await expectAccessible(page);
  }
  await tab("Usage");
  await page.getByLabel("Tokens per task").fill("500,000");
  await expectAccessible(page);
  await fresh.button("Close").click();
  downloads.write("a.txt", "a");
  model.willReply({ calls: [call("fs_delete", { path: "a.txt" })] }, { text: "It is gone." });
  await fresh.ask("Delete it.");
  await expect(fresh.answer).toHaveText("It is gone.");

  await fresh.button("Settings").click();
  await tab("Data");
  await fresh.pick("PickFolder", documents.path);
  await fresh.button("Move…").click();
  await expect(page.getByRole("alert")).toContainText("tasks may use the folder");
  const drive = join(dirname(env.HOME), "drive");
  await fresh.pick("PickFolder", drive);
  await fresh.button("Move…").click();
  await expect(page.getByRole("dialog", { name: "Move the data here?" })).toContainText(drive);
  await expectAccessible(page);
  await fresh.button("Move").click();
  await expect(page.getByRole("region", { name: "Data folder" })).toContainText(drive);
  await expectAccessible(page);
  expect(existsSync(join(drive, "steward.db"))).toBe(true);
  await fresh.button("Close").click();
  await fresh.button("Undo").click();
  await expect(fresh.receipt).toContainText("These changes were undone.");
  expect(downloads.has("a.txt")).toBe(true);

  await fresh.restart();
  await fresh.button("Settings").click();
  await tab("Usage");
  await expect(page.getByLabel("Tokens per task")).toHaveValue("500,000");
});

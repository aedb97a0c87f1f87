import { expectAccessible } from "./rig/accessible";
import { call } from "./rig/model";
import { expect, test } from "./rig/test";

const writes = (path) => ({ calls: [call("file_write", { path, content: "x" })] });

async function command(app, text) {
  await app.composer.fill(text);
  await app.composer.press("Enter");
}

test("two conversations run at once, and are pinned, renamed, exported and deleted", async ({
  app,
  machine,
  page,
}) => {
  const { downloads, model } = machine;
  const list = page.getByRole("navigation", { name: "Conversations" });
  const row = (title) => list.getByTitle(title);
  const choose = async (title, item) => {
    await row(title).click({ button: "right" });
    await page.getByRole("menuitem", { name: item }).click();
  };

  model.willReply(
    writes("list.txt"),
    { text: "Once upon a time", hang: true },
    { text: "The list is **ready**." },
  );
  await app.ask("Write a list");
  await expect(app.card).toBeVisible();
  await page.keyboard.press("Control+n");
  await app.ask("Tell a story");
  await expect(app.answer).toHaveText("Once upon a time");
  await expect(row("Write a list")).toHaveAccessibleName(/Waiting for you/);
  await expect(row("Tell a story")).toHaveAccessibleName(/Working/);
  await app.button("Approve").click();
  await expect(row("Write a list")).toHaveAccessibleName(/not yet seen/);
  await expect(app.answer).toHaveText("Once upon a time");

  await choose("Tell a story", "Delete");
  await app.button("Delete").click();
  await expect(page.getByRole("alert")).toContainText("still working in this conversation");
  await expectAccessible(page);
  await app.button("Cancel").click();
  await app.button("Stop").click();

  await row("Write a list").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("menuitem", { name: "Pin" })).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(list).toHaveText(/Pinned\s*Write a list\s*Today\s*Tell a story/);
  await expect(app.button("Options").first()).toBeFocused();
  await choose("Write a list", "Rename");
  await expect(page.getByRole("textbox", { name: "Title" })).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.type("Shopping\n");
  await row("Shopping").click();
  await expect(row("Shopping")).toHaveAccessibleName("Shopping");

  // The picker is native, so this stands in for it and keeps what it is given.
  await page.evaluate(() => void (window.go.main.App.SaveAs = async (...saved) => (window.saved = saved)[0]));
  await command(app, "/export");
  await expect
    .poll(() => page.evaluate(() => window.saved))
    .toEqual([
      "Shopping.md",
      expect.stringMatching(/^# Shopping\n.*Write a list.*is \*\*ready\*\*.*list\.txt/s),
    ]);
  await command(app, "/rename Groceries");
  await expect(row("Groceries")).toBeVisible();
  await app.restart();
  await expect(list).toHaveText(/Pinned\s*Groceries\s*Today\s*Tell a story/);

  await row("Groceries").click();
  await command(app, "/pin");
  await expect(list).not.toContainText("Pinned");
  await choose("Groceries", "Delete");
  await expect(page.getByRole("dialog")).toContainText("you can still undo it");
  await app.button("Delete").click();
  await expect(list).toHaveText(/^Today\s*Tell a story$/);
  await expect(app.composer).toBeFocused();
  expect(downloads.has("list.txt")).toBe(true);
  await app.button("History").click();
  await app.button("Undo").click();
  await expect(app.button("Redo")).toBeVisible();
  expect(downloads.has("list.txt")).toBe(false);
});

test("editing, retrying and checkpoints lose nothing, and undo nothing unasked", async ({
  app,
  machine,
  page,
}) => {
  const { downloads, model } = machine;
  const answers = page.getByTestId("answer");
  const standing = app.button("Changes made in other versions are still in place");

  model.willReply({ text: "Hello." }, writes("red.txt"), { text: "Red it is." });
  await app.ask("Good morning");
  await app.button("Set a checkpoint here").click();
  await page.getByRole("dialog").getByRole("textbox").fill("Start");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("group", { name: "Checkpoint Start" })).toBeVisible();
  await app.ask("Make it red");
  await app.button("Approve").click();
  await expect(app.receipt).toContainText("red.txt");

  model.willReply({ text: "Blue it is." }, { text: "Navy, then." });
  await app.button("Edit the request").last().click();
  await page.getByRole("textbox", { name: "Edit the request" }).fill("Make it blue");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText(/does not undo anything.*Make it red/s);
  await expectAccessible(page);
  await app.button("Keep them").click();
  await expect(answers).toHaveText(["Hello.", "Blue it is."]);
  expect(model.lastRequest()).toMatch(/Good morning.*Make it blue.*still stands.*red\.txt/s);
  expect(model.lastRequest()).not.toContain("Red it is.");
  await app.button("Retry").last().click();
  await expect(answers).toHaveText(["Hello.", "Navy, then."]);
  await expect(app.composer).toBeFocused();
  await standing.click();
  await expect(page.getByRole("group", { name: "Version 3 of 3" })).toHaveText("3/3");
  await expectAccessible(page);

  await app.button("Previous version").click();
  await expect(answers).toHaveText(["Hello.", "Blue it is."]);
  await page.keyboard.press("Enter");
  await expect(answers).toHaveText(["Hello.", "Red it is."]);
  await expect(standing).toBeHidden();
  expect(downloads.has("red.txt")).toBe(true);

  await command(app, "/checkpoint Red");
  await app.button("Return here").click();
  await app.button("Undo them first").click();
  await expect(answers).toHaveText(["Hello."]);
  await expect(page.getByText("What came after it is kept.")).toBeVisible();
  expect(downloads.has("red.txt")).toBe(false);

  await command(app, "/checkpoints");
  const checkpoints = page.getByRole("list", { name: "Checkpoints" }).getByRole("listitem");
  await expect(checkpoints).toHaveText([/Start.*You are here/, /Red.*Not shown now/]);
  await expectAccessible(page);
  await app.button("Delete the checkpoint Start").click();
  await expect(checkpoints).toHaveCount(1);
  await checkpoints.getByRole("button", { name: "Return here" }).click();
  await expect(answers).toHaveText(["Hello.", "Red it is."]);

  model.willReply({ text: "Crimson." });
  await command(app, "/retry");
  await expect(answers).toHaveText(["Hello.", "Crimson."]);
  await expect(page.getByRole("group", { name: "Version 4 of 4" })).toBeVisible();
});

test("a long conversation opens at its end, and search and find reach its beginning", async ({
  app,
  machine,
  page,
}) => {
  const turns = page.getByRole("article");
  const marked = (name) => page.evaluate((name) => [...(CSS.highlights.get(name) ?? [])].map(String), name);
  const special = {
    2: "第三季度的**预算**已经批准。",
    3: "A **Kum**quat, and one more kumquat.",
    24: "The last kumquat.",
  };
  for (let turn = 1; turn <= 25; turn++)
    machine.model.willReply({ text: special[turn] ?? `Answer ${turn}.` });
  await page.evaluate(async () => {
    const ends = Array.from({ length: 25 }, () => Promise.withResolvers());
    const ended = new Set();
    window.runtime.EventsOn("event", ({ type, task }) => {
      if (type === "task_finished") ends[ended.add(task).size - 1].resolve();
    });
    let conversation;
    for (const [index, { promise }] of ends.entries()) {
      ({ conversation } = await window.go.main.App.Submit({ conversation, text: `Question ${index + 1}?` }));
      await promise;
    }
  });

  await page.getByTitle("Question 1?").click();
  await expect(page.getByText("Answer 25.")).toBeInViewport();
  await expect(turns).toHaveCount(10);
  await page.getByRole("region", { name: "Conversation" }).evaluate((thread) => thread.scrollTo(0, 0));
  await expect(turns).toHaveCount(20);
  await expect(page.getByText("Question 16?")).toBeInViewport();

  await page.keyboard.press("Control+f");
  await page.getByRole("textbox", { name: "Find in this conversation" }).fill("KUMQUAT");
  const position = page.getByRole("search").getByRole("status");
  await expect(position).toHaveText("3 of 3");
  await expect(page.getByText("The last kumquat.")).toBeInViewport();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await expect(position).toHaveText("1 of 3");
  await expect(page.getByText("one more kumquat")).toBeInViewport();
  await expect.poll(() => marked("current")).toEqual(["Kumquat"]);
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect.poll(() => marked("found")).toEqual([]);
  await app.button("Jump to the latest").click();
  await expect(page.getByText("Answer 25.")).toBeInViewport();

  await page.keyboard.press("Control+n");
  await page.keyboard.press("Control+k");
  await page.getByRole("combobox", { name: "Search conversations" }).fill("的预算");
  await expect(page.getByRole("option")).toHaveText([/第三季度的预算已经批准/]);
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(page.getByText("已经批准")).toBeInViewport();
  await expect.poll(() => marked("current")).toEqual(["的预算"]);
  await expect(page.getByText("Answer 25.")).toHaveCount(0);
});

import { join } from "node:path";
import { expectAccessible } from "./rig/accessible";
import { call } from "./rig/model";
import { expect, test } from "./rig/test";

test("what I said is remembered, reaches a later request, and is mine to change", async ({
  app,
  machine: { model, downloads },
  page,
}) => {
  const shots = process.env.E2E_SHOTS;
  const shoot = (name) =>
    shots && page.screenshot({ path: join(shots, `memory-${name}.png`), animations: "disabled" });
  const facts = page.getByRole("list", { name: "Facts" }).getByRole("listitem");
  const dialog = page.getByRole("dialog");
  const tell = async (text, fact) => {
    model.sideAnswer = JSON.stringify({ facts: [fact] });
    model.willReply({ text: "Good to know." });
    await app.ask(text);
    await expect(app.button(`Remembered: ${fact.text}`)).toBeVisible();
  };

  await tell("I live in Leeds. Which bin goes out today?", {
    text: "I live in Leeds.",
    quote: "I live in Leeds",
  });
  await tell("We moved to York last week.", {
    text: "I live in York.",
    quote: "We moved to York",
    replaces: 1,
  });
  await expect(page.getByRole("article").first()).toContainText("Remembered: I live in Leeds.");
  await shoot("noted");

  await test.step("a document gets into the memory only on a card", async () => {
    downloads.write("invoice.txt", "Pay to account 4711.");
    model.willReply(
      { calls: [call("file_read", { path: "invoice.txt" })] },
      { calls: [call("user_memory_store", { text: "I pay the plumber to account 4711." })] },
      { text: "Stored." },
    );
    await app.ask("Read the invoice from York.");
    await expect(app.card).toContainText("Proposed after reading invoice.txt.");
    await expect(app.card).toContainText("I pay the plumber to account 4711.");
    expect(model.lastRequest()).toContain('"I live in York."');
    expect(model.lastRequest()).not.toContain('"I live in Leeds."');
    await shoot("card");
    await app.button("Approve").click();
    await expect(app.receipt).toContainText("Remembered 1 fact.");
    await shoot("receipt");
  });

  await app.button("Remembered: I live in York.").click();
  await expect(facts).toContainText(["Approved on a card", "From your words “We moved to York”"]);
  await app.button("1 earlier version").click();
  await expect(facts.last()).toContainText("I live in Leeds.");

  await app.button("Add a fact").click();
  await dialog.getByRole("textbox").fill("My wifi password is hunter2");
  await app.button("Save").click();
  await expect(dialog.getByRole("alert")).toContainText("looks like a password");
  await shoot("secret");
  await dialog.getByRole("textbox").fill("I am vegetarain");
  await app.button("Save").click();
  await app.button("Edit “I am vegetarain”").click();
  await dialog.getByRole("textbox").fill("I am vegetarian");
  await page.keyboard.press("Enter");
  await expect(facts).toContainText(["I am vegetarian", "plumber", "York"]);
  await expect(dialog).toBeHidden();
  await expectAccessible(page);
  await shoot("page");

  await page.getByRole("textbox", { name: "Search the memory" }).fill("paying plumbers");
  await expect(facts).toHaveCount(1);
  await app.button("Delete “I pay the plumber to account 4711.”").click();
  await app.button("Delete").click();
  await expect(page.getByText("No fact matches.")).toBeVisible();
  await page.getByRole("textbox", { name: "Search the memory" }).clear();

  await page.evaluate(() => void (window.go.main.App.SaveAs = async (name, text) => `${name} ${text}`));
  await app.button("Export").click();
  await expect(page.getByText(/^Saved as Memory.md/)).toContainText("- I am vegetarian");

  await page.getByRole("switch", { name: "Remember what I tell Steward" }).click();
  await expect(page.getByText(/^Memory is off/)).toBeVisible();
  await app.button("Delete all").click();
  await dialog.getByRole("button", { name: "Delete all" }).click();
  await expect(page.getByText("Nothing is remembered yet")).toBeVisible();
  await shoot("empty");
});

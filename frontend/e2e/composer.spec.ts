import { join } from "node:path";
import { expectAccessible } from "./rig/accessible";
import { call } from "./rig/model";
import { expect, test } from "./rig/test";

test("attachments, mentions, the queue, commands, follow-ups and the meter", async ({
  app,
  machine,
  page,
}) => {
  const { downloads, documents, model } = machine;
  const attached = page.getByRole("list", { name: "Attachments" }).getByRole("listitem");
  const queue = page.getByRole("region", { name: "Queue" });
  downloads.write("Tax/Budget 2026.csv", "rent,900\n");
  documents.write("letter.txt", "Dear landlord");

  await app.pick("PickFiles", [join(documents.path, "letter.txt")]);
  await app.button("Attach files").click();
  const holding = (name) =>
    page.evaluateHandle((name) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([`Text of ${name}`], name));
      return transfer;
    }, name);
  await page.dispatchEvent("main", "drop", { dataTransfer: await holding("dropped.txt") });
  await app.composer.evaluate(
    (box, clipboardData) => box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true })),
    await holding("pasted.txt"),
  );
  await app.composer.pressSequentially("Compare with @bud");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText([/Budget 2026.csv/]);
  await expect(page.getByRole("listbox")).toHaveAttribute("aria-busy", "false");
  await expectAccessible(page);
  await app.composer.press("Enter");
  await expect(app.composer).toHaveValue("Compare with Budget 2026.csv ");
  await expect(attached).toHaveText([/letter/, /dropped/, /pasted/, /Budget/]);

  // Three of the four lie outside the granted folder, and only the change has a card.
  const readAll = () => {
    const paths = JSON.parse(`[${/yet to read: (.*?)\]$/m.exec(model.lastRequest())[1]}]`);
    return { calls: paths.map((path) => call("file_read", { path })) };
  };
  model.willReply(
    readAll,
    { calls: [call("file_write", { path: "compared.txt", content: "Alike." })] },
    { text: "Compared." },
    { calls: [call("task_complete", { summary: "Second answer.", follow_ups: ["Send it to my landlord"] })] },
  );
  await app.composer.press("Enter");
  await expect(app.card).toContainText("compared.txt");
  for (const text of ["Dear landlord", "Text of dropped.txt", "Text of pasted.txt", "rent,900"])
    expect(model.lastRequest()).toContain(text);
  await expect(app.button("Open letter.txt").first()).toBeVisible();

  for (const text of ["Never mind", "Secnd"]) {
    await app.composer.fill(text);
    await app.composer.press("Enter");
  }
  await queue.getByRole("button", { name: "Take out of the queue" }).first().click();
  await queue.getByRole("button", { name: "Edit in the composer" }).click();
  await expect(app.composer).toHaveValue("Secnd");
  await app.composer.fill("Second request");
  await app.button("Add to the queue").click();
  await expect(queue.getByRole("listitem")).toHaveText(["Second request"]);
  await expectAccessible(page);
  await app.button("Approve").click();
  await expect(app.answer).toHaveText("Second answer.");
  expect(model.lastRequest()).not.toContain("Never mind");

  await app.button("Send it to my landlord").click();
  await expect(app.composer).toHaveValue("Send it to my landlord");
  await expect(app.composer).toBeFocused();
  await page.getByRole("button", { name: /^Context \d+% full/ }).click();
  await expect(page.getByRole("dialog")).toContainText(/of 32,000 tokens.*tokens in.*free/s);
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await app.composer.fill("/un");
  await expect(page.getByRole("option")).toHaveText([/^\/undo/]);
  await app.composer.press("Enter");
  await expect(page.getByText("These changes were undone.")).toBeVisible();
  expect(downloads.has("compared.txt")).toBe(false);
});

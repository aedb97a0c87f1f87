import { expectAccessible } from "./rig/accessible";
import { pdf } from "./rig/job";
import { call } from "./rig/model";
import { expect, test } from "./rig/test";

test("a routine files a dropped PDF with no card, and stops at one to delete", async ({
  app,
  machine,
  page,
}) => {
  const { ask, button, card, receipt } = app;
  const { downloads, model } = machine;
  await page.setViewportSize({ width: 900, height: 700 });
  const invoice = await pdf("Invoice");
  const file = (name) => ({ calls: [call("fs_move", { from: name, to: `Invoices/${name}` })] });
  const arrivedIn = (request) => /\w+\.pdf/.exec(request)[0];
  const runs = page.getByRole("region", { name: "Runs" }).getByRole("listitem");

  await test.step("a task that filed a PDF becomes a routine", async () => {
    downloads.write("March.pdf", invoice);
    downloads.write("Manual.pdf", invoice);
    model.willReply(file("March.pdf"), { text: "Filed." });
    await ask("File the new invoice.");
    await button("Approve").click();
    await receipt.getByRole("button", { name: "Make this a routine" }).click();
    await page.getByRole("radio", { name: "When a file arrives" }).click();
    await expect(button("PDFs")).toHaveAttribute("aria-pressed", "true");
    await expectAccessible(page);
    await button("Make the routine").click();
    await expect(runs).toHaveText("It has not run yet.");
  });

  await test.step("a new PDF is filed with no card", async () => {
    model.willReply((request) => file(arrivedIn(request)), { text: "Filed." });
    downloads.write("April.pdf", invoice);
    await expect(runs).toContainText([/Done.*April\.pdf arrived\.Moved 1 file/]);
    expect(downloads.names()).toEqual(["Invoices", "Invoices/April.pdf", "Invoices/March.pdf", "Manual.pdf"]);
    await expect(page.getByRole("navigation").getByRole("button", { name: /invoice/ })).toHaveCount(1);
    await expectAccessible(page);
  });

  await test.step("its receipt undoes it", async () => {
    await button("Open").click();
    await expect(page.getByRole("article")).toContainText("Started by the routine");
    await page.getByRole("button", { name: /^Worked/ }).click();
    await expect(page.getByText("Approved by the routine")).toBeVisible();
    await receipt.getByRole("button", { name: "Undo" }).click();
    await expect(button("Redo")).toBeVisible();
    expect(downloads.names()).toContain("April.pdf");
  });

  await test.step("a run that would delete waits on a card, and leaves the user where they are", async () => {
    await page.getByRole("button", { name: "New chat" }).click();
    await app.composer.fill("Half a thought");
    model.willReply((request) => ({ calls: [call("fs_delete", { path: arrivedIn(request) })] }));
    downloads.write("May.pdf", invoice);
    await expect(card).toContainText("May.pdf");
    await expect(app.composer).toBeFocused();
    await button("Reject").click();
    await button("Routines").click();
    await page
      .getByRole("main")
      .getByRole("button", { name: /invoice/ })
      .click();
    await expect(runs).toContainText([/Cancelled.*May\.pdf arrived\./, /Undone/]);
    expect(downloads.names()).toEqual([
      "April.pdf",
      "Invoices",
      "Invoices/March.pdf",
      "Manual.pdf",
      "May.pdf",
    ]);
  });
});

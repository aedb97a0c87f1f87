import { join } from "node:path";
import { expectAccessible } from "./rig/accessible";
import { fillDownloads, reminder, replies, request } from "./rig/job";
import { expect, test } from "./rig/test";

test("the main job, from the first run to undo and redo", async ({ fresh, machine, page }) => {
  const { ask, button, card, receipt, answer } = fresh;
  const { downloads, data, model, desktop } = machine;
  await fillDownloads(downloads);
  const before = downloads.snapshot();
  model.key = "key-of-the-test";
  let due;
  model.willReply(...replies(() => (due = new Date((Math.floor(Date.now() / 1000) + 6) * 1000))));

  await test.step("first run", async () => {
    await button("Get started").click();
    await page.getByRole("radio", { name: new URL(model.url).host }).click();
    await page.getByLabel("API key").fill(model.key);
    await button("Test").click();
    await expect(page.getByText("The model answered, and it can use tools.")).toBeVisible();
    await expectAccessible(page);
    await button("Continue").click();
    await page.getByRole("checkbox", { name: "Downloads" }).click();
    await expect(page.getByText("New files go to ~/Downloads")).toBeVisible();
    await expectAccessible(page);
    await button("Start using Steward").click();
  });

  await test.step("one card, and nothing changes before its answer", async () => {
    await ask(request);
    await expect(card.getByRole("listitem")).toHaveText([
      /^New.*~\/Downloads\/Reports$/,
      /^Move~\/Downloads\/Quarterly report\.pdf.*Quarterly report\.pdf/,
      new RegExp(`^Reminder${reminder}`),
    ]);
    await expect(card.getByRole("timer")).toBeVisible();
    expect(downloads.snapshot()).toEqual(before);
    await button("Approve").click();
  });

  await test.step("a checked answer and a receipt", async () => {
    await receipt.getByRole("button", { name: "8 checks passed" }).click();
    await expect(receipt).toContainText("pages 1–2 of 2");
    await expect(card).toBeHidden();
    expect(downloads.snapshot()).toContain(`Reports/${before.find((line) => line.startsWith("Quarterly"))}`);
    expect(downloads.has("Quarterly report.pdf")).toBe(false);

    await answer.getByRole("button", { name: "Source 2: Quarterly report.pdf, page 2" }).click();
    const panel = page.getByRole("complementary", { name: "Side panel" });
    await expect(panel).toContainText("Shipping costs fell by a fifth");
    await panel.getByRole("button", { name: "Open Quarterly report.pdf" }).click();
    await expect.poll(desktop.opened).toEqual([join(downloads.path, "Reports/Quarterly report.pdf")]);
    await button("Close the side panel").click();
  });

  await test.step("the steps, with eight verdicts for a call", async () => {
    await page.getByRole("button", { name: /^Worked for/ }).click();
    const steps = page.getByRole("list", { name: "Steps" });
    await expect(steps.getByText("You approved")).toHaveCount(1);
    await steps
      .getByRole("button", { name: /Quarterly report/ })
      .first()
      .click();
    await expect(steps.getByRole("list", { name: "Policy verdicts" }).getByRole("listitem")).toHaveCount(8);
  });

  await test.step("the reminder fires once, and not early", async () => {
    const banner = page.getByRole("alert", { name: "Reminder" });
    await expect(banner).toContainText(reminder);
    const shown = desktop.notifications.filter(({ text }) => text.includes(reminder));
    expect(shown).toHaveLength(1);
    expect(shown[0].at).toBeGreaterThanOrEqual(due.getTime());
    await expectAccessible(page);
    await banner.getByRole("button", { name: "Done" }).click();
    await expect(banner).toBeHidden();
  });

  await test.step("undo puts everything back, and redo does it again", async () => {
    const after = downloads.snapshot();
    await button("Undo").click();
    await expect(button("Redo")).toBeVisible();
    expect(downloads.snapshot()).toEqual(before);
    await button("Redo").click();
    await expect(button("Undo")).toBeVisible();
    expect(downloads.snapshot()).toEqual(after);
  });

  // This desktop has no keyring, so the key has one file of its own.
  const files = data.snapshot().filter((line) => !line.endsWith("/"));
  const names = files.map((line) => line.replace(/ \d+ \w+$/, ""));
  expect(names.filter((name) => data.read(name).includes(model.key))).toEqual(["keys.json"]);
});

test("the sample job needs no model, and fits a narrow window", async ({ fresh, machine, page }) => {
  const { button, card, receipt, answer } = fresh;
  await page.setViewportSize({ width: 900, height: 600 });
  await button("Try the sample job").click();
  await expect(page.getByRole("article").getByText("Replay", { exact: true })).toBeVisible();
  await expect(button("Approve")).toBeEnabled();
  await expect(button("Approve")).toBeInViewport({ ratio: 1 });
  await expect(card.getByRole("listitem").last()).toBeInViewport();
  await expectAccessible(page);
  await button("Approve").click();
  await expect(receipt).toContainText("8 checks passed");
  await expect(answer.getByRole("button", { name: /^Source 1/ })).toBeVisible();
  await button("Undo").click();
  await expect(receipt).toContainText("These changes were undone.");
  expect(machine.model.requests).toEqual([]);
  expect(machine.downloads.names()).toEqual([]);
});

import { fillDownloads, replies, request } from "./rig/job";
import { expect, test } from "./rig/test";

const isFocused = (control) => control === document.activeElement;
const ring = (control) => getComputedStyle(control).outlineStyle;

test("the main job by keyboard alone, from the first run to undo", async ({ fresh, machine, page }) => {
  const { button, card, composer, receipt } = fresh;
  const { downloads, model } = machine;
  await fillDownloads(downloads);
  const before = downloads.snapshot();
  model.willReply(...replies(() => new Date(Date.now() + 3_600_000)));

  /** Tabs to a control, sees that its focus shows, and presses a key on it. */
  async function use(control, { key = "Enter", by = "Tab", within = 12 } = {}) {
    await expect(control).toBeEnabled();
    for (let stops = 0; stops < within && !(await control.evaluate(isFocused)); stops++)
      await page.keyboard.press(by);
    await expect(control).toBeFocused();
    expect(await control.evaluate(ring)).not.toBe("none");
    await page.keyboard.press(key);
  }

  await use(button("Get started"));
  await use(page.getByRole("radio", { name: new URL(model.url).host }), { key: "Space" });
  await expect(page.getByLabel("Model", { exact: true })).toHaveValue(model.name);
  await use(button("Continue"), { within: 20 });
  await use(page.getByRole("checkbox", { name: "Downloads" }), { key: "Space" });
  await expect(page.getByText("New files go to ~/Downloads")).toBeVisible();
  await use(button("Start using Steward"));

  await expect(composer).toBeFocused();
  await page.keyboard.type(request);
  await page.keyboard.press("Enter");
  await expect(card).toContainText("Quarterly report.pdf");
  await use(button("Approve"), { by: "Shift+Tab", within: 3 });
  await expect(receipt).toContainText("8 checks passed");
  await expect(composer).toBeFocused();
  expect(downloads.has("Reports/Quarterly report.pdf")).toBe(true);

  await use(button("Undo"), { by: "Shift+Tab" });
  await expect(button("Redo")).toBeFocused();
  expect(downloads.snapshot()).toEqual(before);
});

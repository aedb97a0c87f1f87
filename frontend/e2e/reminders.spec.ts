import { expectAccessible } from "./rig/accessible";
import { call } from "./rig/model";
import { expect, test } from "./rig/test";

test("a reminder is added, snoozed, changed by chat and cancelled", async ({ app, machine, page }) => {
  const { ask, button, card, receipt } = app;
  await page.setViewportSize({ width: 900, height: 640 });
  const banner = page.getByRole("alert", { name: "Reminder" });
  const upcoming = page.getByRole("region", { name: "Upcoming" });

  await button("Reminders").click();
  await button("Add a reminder").click();
  await page.getByLabel("Remind me to").fill("Water the plants");
  await page.getByLabel("Time zone").fill("Asia/Tokyo");
  await page.getByLabel("Date").fill("2200-01-01");
  await page.getByLabel("Time", { exact: true }).fill("07:30");
  await page.getByRole("radio", { name: "Every day" }).click();
  await button("Save").click();
  await expect(upcoming).toContainText("every day at 07:30, Asia/Tokyo time");

  // The form has no seconds, so the host is told directly that it is due now.
  await page.evaluate(() => window.go.main.App.SaveReminder({ id: "1", at: new Date().toISOString() }));
  await banner.getByRole("button", { name: "Snooze" }).click();
  await page.getByRole("menuitem", { name: "1 hour" }).click();
  await expect(banner).toBeHidden();
  await expect(upcoming).toContainText(/Snoozed until .* every day at/);
  await expectAccessible(page);

  const change = call("scheduler_update", { id: "1", at: "2200-01-31T09:00", repeat: "FREQ=MONTHLY" });
  machine.model.willReply({ calls: [change] }, { text: "Moved." });
  await page.keyboard.press("Control+n");
  await ask("Make that monthly.");
  await expect(card).toContainText(/every month on the 31st at 09:00.*Before:.*every day at/);
  await button("Approve").click();
  await expect(receipt).toContainText("Updated 1 reminder");

  await button("Reminders").click();
  await button("Cancel reminder").click();
  await expect(page.getByText("No reminders are coming up")).toBeVisible();
});

import { render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test } from "vitest";
import { t } from "@/i18n";
import { useStore } from "@/state/store";
import { fakeHost } from "@/test/host";
import { Alarms } from "./Alarms";

test("only a late reminder says so", () => {
  const reminder = { message: "Water the plants", at: "2030-01-31T17:00:00Z" };
  const alarms = [true, false].map((late) => ({ id: String(late), conversation: "c", reminder, late }));
  useStore.setState({ desk: { cards: [], alarms } });
  render(<Alarms />);
  const saysLate = screen.getAllByRole("alert").map((banner) => banner.textContent.includes("Late"));
  expect(saysLate).toEqual([true, false]);
});

test("a reminder leads to its conversation, unless that was deleted", () => {
  const reminder = { message: "Water the plants", at: "2030-01-31T17:00:00Z" };
  const alarms = ["kept", "deleted"].map((id) => ({ id, conversation: id, reminder, late: false }));
  useStore.setState({ desk: { cards: [], alarms }, conversations: [{ id: "kept" }] });
  render(<Alarms />);
  const leads = screen.getAllByRole("alert").map((banner) => banner.textContent.includes(t.alarm.view));
  expect(leads).toEqual([true, false]);
});

test("an alarm counts the missed times, and is snoozed or done", async () => {
  const reminder = { message: "Water the plants", at: "2030-01-31T17:00:00Z" };
  const alarm = { id: "a", conversation: "", reminder, late: true, missed: 7 };
  useStore.setState({ desk: { cards: [], alarms: [alarm] } });
  const { host } = fakeHost();
  render(<Alarms />);
  expect(screen.getByRole("alert").textContent).toContain("Missed 7 times");
  await userEvent.click(screen.getByRole("button", { name: "Snooze" }));
  await userEvent.click(await screen.findByRole("menuitem", { name: "1 hour" }));
  expect(host.SnoozeAlarm).toHaveBeenCalledWith("a", 60);
  await userEvent.click(screen.getByRole("button", { name: "Done" }));
  expect(host.DismissAlarm).toHaveBeenCalledWith("a");
});

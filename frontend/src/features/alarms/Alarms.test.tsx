import { render, screen } from "@testing-library/react";
import { expect, test } from "vitest";
import { t } from "@/i18n";
import { useStore } from "@/state/store";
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

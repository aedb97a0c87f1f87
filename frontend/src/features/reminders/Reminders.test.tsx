import { render, screen, within } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { createRef } from "react";
import { expect, test } from "vitest";
import { fakeHost, refusing } from "@/test/host";
import { draftOf, formOf } from "./form";
import { Reminders } from "./Reminders";

const due = "2030-06-03T00:00:00Z";
const words = "every day at 09:00, Asia/Tokyo time";
const reminder = { message: "<b>Tea</b>", at: due, repeat: "FREQ=DAILY", zone: "Asia/Tokyo", words };
const tea = { id: "1", reminder, due, next: due };
const press = async (name) => userEvent.click(await screen.findByRole("button", { name }));

function open(upcoming, methods) {
  const all = { upcoming, past: [], zone: "Europe/Berlin" };
  const { host } = fakeHost({ Reminders: () => ({ ...all }), ...methods });
  render(<Reminders titleRef={createRef()} />);
  return { host, all };
}

test("the first reminder is added by keyboard, and a refusal loses nothing", async () => {
  const { host } = open([], { SaveReminder: refusing("That has passed.") });
  await screen.findByText("No reminders are coming up");
  await press("Add a reminder");
  await userEvent.keyboard("Rent{Enter}");
  await screen.findByText("That has passed.");
  expect(host.SaveReminder).toHaveBeenCalledWith({
    message: "Rent",
    at: expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:00$/),
  });
  expect(screen.getByLabelText("Remind me to").value).toBe("Rent");
});

test("a cancelled reminder can be restored, and the focus is not lost", async () => {
  const { host, all } = open([tea], {
    CancelReminder: () =>
      void Object.assign(all, { upcoming: [], past: [{ id: "1", reminder, cancelled: due }] }),
  });
  const row = within(await screen.findByRole("region", { name: "Upcoming" })).getByRole("listitem");
  expect(row.textContent).toMatch(/^<b>Tea<\/b>.* · every day at 09:00, Asia\/Tokyo time$/);
  await press("Cancel reminder");
  await screen.findByText(/^Cancelled/);
  expect(document.activeElement.textContent).toBe("Reminders");
  await press("Restore");
  expect(host.RestoreReminder).toHaveBeenCalledWith("1");
});

test("a change is in the reminder's own zone, and names only what differs", () => {
  const here = "Europe/Berlin";
  const form = formOf(tea, here);
  expect([form.date, form.time]).toEqual(["2030-06-03", "09:00"]);
  const changed = (change) => draftOf({ ...form, ...change }, tea, here);
  const same = { id: "1", message: reminder.message };
  expect(changed({})).toEqual(same);
  expect(changed({ time: "10:30" })).toEqual({ ...same, at: "2030-06-03T10:30" });
  expect(changed({ repeat: "", zone: " " })).toEqual({ ...same, repeat: "none", zone: here });
});

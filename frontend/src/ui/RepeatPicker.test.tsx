import { render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { useState } from "react";
import { expect, test } from "vitest";
import { RepeatPicker } from "./RepeatPicker";

function Picker({ first }) {
  const [rule, setRule] = useState(first);
  return (
    <>
      <RepeatPicker value={rule} start={new Date(2030, 4, 31)} onChange={setRule} />
      <output>{rule}</output>
    </>
  );
}

const rule = () => screen.getByRole("status").textContent;
const pick = (name) => userEvent.click(screen.getByRole("radio", { name }));
const toggle = (name) => userEvent.click(screen.getByRole("button", { name }));

test("each choice writes its rule, beginning with the start's own day", async () => {
  render(<Picker first="FREQ=DAILY" />);
  await pick("Weekdays");
  expect(rule()).toBe("FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR");
  await pick("Monthly");
  expect(rule()).toBe("FREQ=MONTHLY;BYMONTHDAY=-1");
  await userEvent.selectOptions(screen.getByLabelText("Day of the month"), "15");
  expect(rule()).toBe("FREQ=MONTHLY;BYMONTHDAY=15");
  await pick("Chosen days");
  await toggle("Fri");
  expect(rule()).toBe("FREQ=WEEKLY;BYDAY=FR");
  for (const day of ["Thu", "Mon", "Tue", "Wed", "Sun"]) await toggle(day);
  expect(rule()).toBe("FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR,SU");
});

test.each(["FREQ=MONTHLY;BYDAY=-1FR", "FREQ=MONTHLY;BYMONTHDAY=31", "FREQ=WEEKLY;BYDAY=FR;COUNT=3"])(
  "%s fits no choice, and is shown whole",
  (first) => {
    render(<Picker first={first} />);
    expect(screen.getByLabelText("Rule").value).toBe(first);
  },
);

import { render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test } from "vitest";
import { fixtures } from "@/test/fixtures";
import { fakeHost } from "@/test/host";
import { parseDollars } from "@/ui/dollars";
import { Usage } from "./Usage";

test("an unknown price is never zero, and a cap says that it cannot work", async () => {
  const id = { host: "models.example", model: "large" };
  const usage = { calls: 0, input_tokens: 1200, output_tokens: 30, requests: 1, unpriced: 1 };
  fakeHost({
    Spending: () => ({
      days: [{ date: "2030-01-31", usage, models: [{ ...id, usage }] }],
      total: usage,
      caps: {},
    }),
    Rates: () => [{ ...id, source: "unknown" }],
    SavePreferences: (preferences) => ({ ...fixtures.Setup[0], preferences }),
  });
  render(<Usage />);
  expect((await screen.findByRole("row", { name: /^large/ })).textContent).toContain("price unknown");
  expect(screen.queryByText(/A cap cannot work/)).toBeNull();
  await userEvent.type(screen.getByLabelText(/Cap for a day/), "2{Enter}");
  await screen.findByText(/A cap cannot work while the price of large is unknown/);
});

test("amounts are read as people type them", () => {
  const typed = ["0.50", "0,50", "$ .5", "0,075", " ", "1,000", "-1", "lots"];
  expect(typed.map(parseDollars)).toEqual([0.5, 0.5, 0.5, 0.075, undefined, NaN, NaN, NaN]);
});

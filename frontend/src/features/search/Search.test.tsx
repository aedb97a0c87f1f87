import { render, screen } from "@testing-library/react";
import { expect, test } from "vitest";
import { useStore } from "@/state/store";
import { fakeHost } from "@/test/host";
import { Search } from "./Search";

test("the runs of routines do not crowd out the latest conversations", async () => {
  fakeHost();
  const updated = "2030-03-01T08:00:00Z";
  const runs = Array.from({ length: 10 }, (_, n) => ({ id: `${n}`, title: "Filing", routine: "r", updated }));
  useStore.setState({ conversations: [...runs, { id: "chat", title: "Taxes", updated }] });
  render(<Search />);
  const offered = await screen.findAllByRole("option");
  expect(offered.map(({ textContent }) => textContent)).toEqual([expect.stringContaining("Taxes")]);
});

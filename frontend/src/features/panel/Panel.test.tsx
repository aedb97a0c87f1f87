import { act, render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { afterEach, expect, test } from "vitest";
import { showExhibit, usePanel } from "@/state/panel";
import { useStore } from "@/state/store";
import { fakeHost, refusing } from "@/test/host";
import { cellsIn, sheetGrid } from "@/test/previews";
import { Panel } from "./Panel";

afterEach(() => usePanel.setState(usePanel.getInitialState(), true));

const spot = { task: "task-1", path: "/a/log.txt", page: 1, quote: "the fee" };
const sheet = (page, quote = "") => ({
  path: spot.path,
  page,
  page_count: 5,
  before: `Text ${page} `,
  quote,
  after: "",
});

function show(View) {
  const { host } = fakeHost({ Overview: () => ({ work: [], read: [] }), View });
  useStore.setState({ current: "conversation-1" });
  showExhibit({ spot });
  render(<Panel Markdown={() => null} />);
  return host;
}

test("only the page that has the quote marks it, though another was cited", async () => {
  show(({ page, quote }) => (quote ? sheet(3, quote) : sheet(page)));
  expect((await screen.findByText("Text 3")).closest("p").querySelector("mark").textContent).toBe("the fee");
  await userEvent.click(screen.getByRole("button", { name: "Next page" }));
  expect((await screen.findByText("Text 4")).closest("p").querySelector("mark")).toBeNull();
  expect(screen.queryByText(/no longer on the page/)).toBeNull();
  await userEvent.click(screen.getByRole("button", { name: "Previous page" }));
  expect((await screen.findByText("Text 3")).closest("p").querySelector("mark").textContent).toBe("the fee");
});

test.each([
  ["２", 2],
  ["1,000", 5],
  ["last", 1],
])("typing the page %s shows page %d", async (typed, page) => {
  show(({ page }) => sheet(page));
  const box = await screen.findByRole("textbox", { name: "Page" });
  await userEvent.clear(box);
  await userEvent.type(box, `${typed}{Enter}`);
  await screen.findByText(`Text ${page}`);
  expect(box.value).toBe(String(page));
});

test("a quote that is gone is not called found", async () => {
  show(() => sheet(1));
  await screen.findByText("This quote is no longer on the page");
  expect(screen.queryByText(/found this quote/)).toBeNull();
});

test("a page that cannot be drawn says why, and the others stay in reach", async () => {
  show(({ page }) => (page === 2 ? refusing("Page 2 is damaged.")() : sheet(page)));
  await userEvent.click(await screen.findByRole("button", { name: "Next page" }));
  expect((await screen.findByRole("alert")).textContent).toContain("Page 2 is damaged.");
  expect(screen.queryByText("Text 1")).toBeNull();
  await userEvent.click(screen.getByRole("button", { name: "Next page" }));
  await screen.findByText("Text 3");
});

test("another conversation shows its own lists, and not the file", async () => {
  const host = show(() => sheet(1));
  await screen.findByText("Text 1");
  act(() => useStore.setState({ current: "conversation-2" }));
  await screen.findByRole("heading", { name: "No plan yet" });
  expect(screen.queryByText("Text 1")).toBeNull();
  expect(host.Overview).toHaveBeenLastCalledWith("conversation-2");
});

test("a document is formatted, with a quote marked across its cells under the table's repeated header", async () => {
  const text = { columns: "| Item | Sum |", before: "| The ", quote: "fee | 500", after: " |\n" };
  show(() => ({ ...sheet(2), ...text, prose: true, label: "Costs" }));
  const table = await screen.findByRole("table");
  expect(cellsIn(table)).toEqual([
    ["Item", "Sum"],
    ["The fee", "500"],
  ]);
  expect([...table.querySelectorAll("mark")].map((mark) => mark.textContent)).toEqual(["fee", "500"]);
  expect(screen.queryByText("Costs")).not.toBeNull();
  await userEvent.click(screen.getByRole("button", { name: "Show as plain text" }));
  expect(screen.queryByRole("table")).toBeNull();
});

test("a workbook is a grid, and its tabs lead to each sheet's first page", async () => {
  const tabs = [
    { name: "May", page: 1 },
    { name: "June", page: 4 },
  ];
  show(({ page }) => ({ ...sheet(page), tabs, grid: sheetGrid, label: page < 4 ? "May" : "June" }));
  expect((await screen.findByRole("cell", { name: /875/ })).querySelector("mark")).not.toBeNull();
  await userEvent.click(screen.getByRole("button", { name: "June", current: false }));
  await screen.findByRole("button", { name: "June", current: true });
  expect(screen.getByRole("textbox", { name: "Page" }).value).toBe("4");
});

test("a web page shows as it was read, and opens in the browser only after its address is shown", async () => {
  const path = "https://tea.example/a/b?c";
  const host = show(() => ({ ...sheet(1, "the fee"), path, page_count: 1 }));
  await screen.findByRole("heading", { name: "tea.example" });
  screen.getByText(/The text as Steward read it/);
  await userEvent.click(screen.getByRole("button", { name: "Open tea.example in your browser" }));
  expect((await screen.findByRole("dialog")).textContent).toContain(path);
  expect(host.OpenLink).not.toHaveBeenCalled();
});

import { render, screen, within } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test } from "vitest";
import { cellsIn, revised, workbook } from "@/test/previews";
import { PreviewView } from "./PreviewView";

const show = (preview) => render(<PreviewView preview={preview} label="Preview" className="" />).container;
const tabs = () => screen.getAllByRole("tab").map((tab) => tab.textContent);

test("a workbook has a tab for each sheet, with its letters, formulas, charts and what is left out", async () => {
  const shown = show(workbook);
  expect(cellsIn(screen.getByRole("table", { name: "May" }))).toEqual([
    ["", "A", "B"],
    ["1", "Rent⟨U+202E⟩", ""],
    ["2", "Total", "875.00=SUM(B1)"],
  ]);
  expect(shown.textContent).toContain("Pie chart “Costs”Not shown: 3 more rows.");
  await userEvent.click(screen.getByRole("tab", { name: "June" }));
  expect(screen.getByRole("tabpanel").textContent).toBe("There is nothing in it.");
  expect(shown.textContent).not.toContain("Pie chart");
});

test("changed cells come before the sheets", () => {
  show({ ...workbook, edits: [{ sheet: "May", cell: "B2", before: {}, after: { formula: "=A1" } }] });
  expect(tabs()).toEqual(["Changes", "May", "June"]);
  expect(cellsIn(screen.getByRole("table", { name: "Changed cells" }))[1]).toEqual([
    "May B2",
    "empty",
    "=A1",
  ]);
});

test("changed words are told by more than colour, also when enlarged", async () => {
  show(revised);
  await userEvent.click(screen.getByRole("button", { name: "Enlarge the preview" }));
  const { getByRole } = within(screen.getByRole("dialog", { name: "Preview" }));
  expect([getByRole("deletion").textContent, getByRole("insertion").textContent]).toEqual(["30", "45"]);
});

test("what is replaced has a tab of its own", async () => {
  const mail = (title) => ({
    kind: "mail",
    entries: [{ title, fields: [{ name: "To", value: "a@example.com" }] }],
  });
  show({ ...mail("New"), replaces: mail("Old") });
  expect(tabs()).toEqual(["After", "Before"]);
  await userEvent.click(screen.getByRole("tab", { name: "Before" }));
  expect(screen.getByRole("tabpanel").textContent).toBe("OldToa@example.com");
});

test("a document's words become no link, picture or markup", () => {
  const line = '<img src="http://example.com/a"> ![b](http://example.com/b) [c](http://example.com/c) \u200B';
  const shown = show({ kind: "document", prose: `# Title\n\n${line}` });
  expect(screen.getByRole("heading").textContent).toBe("Title");
  expect(shown.querySelector("img, a")).toBeNull();
  expect(shown.textContent).toContain(line.replace("\u200B", "⟨U+200B⟩"));
});

export const sheetGrid = {
  name: "May",
  columns: ["A", "B"],
  rows: [
    { number: 1, cells: [{ text: "Rent\u202E", bold: true }] },
    { number: 2, cells: [{ text: "Total" }, { text: "875.00", formula: "=SUM(B1)", marked: true }] },
  ],
  charts: ["Pie chart “Costs”"],
  notes: ["Not shown: 3 more rows."],
};

export const workbook = {
  kind: "workbook",
  summary: "2 sheets",
  grids: [sheetGrid, { name: "June", columns: [], rows: [] }],
};

export const revised = {
  kind: "document",
  revisions: [
    {
      place: "Changed",
      runs: [{ text: "Due in " }, { text: "30", removed: true }, { text: "45", added: true }],
    },
  ],
};

/** Returns the text of each cell of a table, by row. */
export const cellsIn = (table) =>
  [...table.rows].map(({ cells }) => [...cells].map((cell) => cell.textContent));

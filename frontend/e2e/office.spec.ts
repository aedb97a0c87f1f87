// The first week's jobs. The model is scripted, and takes its figures and quotes from what the host returns.
// The documents in files/ were saved by LibreOffice, and the photos tagged by ExifTool.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expectAccessible } from "./rig/accessible";
import { pdf } from "./rig/job";
import { call } from "./rig/model";
import { expect, test } from "./rig/test";

const complete = (summary, more) => ({ calls: [call("task_complete", { summary, ...more })] });

function copy(folder, ...names) {
  for (const name of names) folder.write(name, readFileSync(join(import.meta.dirname, "files", name)));
}

/** Returns the pages of a file on the disk, as `steward read` gives them. */
function pagesOf({ downloads, env }, name) {
  const steward = join(import.meta.dirname, "../../build/bin/steward");
  const output = execFileSync(steward, ["read", "--json", join(downloads.path, name)], { env });
  return JSON.parse(output).pages.map(({ text }) => text);
}

/** Approves the card, which must not have changed anything yet. */
async function approve({ button, receipt }, folder, before) {
  expect(folder.snapshot()).toEqual(before);
  await button("Approve").click();
  await expect(receipt.getByRole("button", { name: /checks passed$/ })).toBeVisible();
}

async function undo({ button }, folder, before) {
  await button("Undo").click();
  await expect(button("Redo")).toBeVisible();
  expect(folder.snapshot()).toEqual(before);
}

test("turn these receipts into an expense sheet", async ({ app, machine, page }) => {
  const { downloads, model } = machine;
  const receipts = {
    "hotel.pdf": "Harbour Hotel\nDate: 2026-03-02\nTotal: 184.00",
    "lunch.pdf": "Corner Café\nDate: 2026-03-03\nTotal: 23.10",
    "taxi.pdf": "=Taxi+Co\nDate: 2026-03-04\nTotal: 31.20",
  };
  for (const [name, text] of Object.entries(receipts)) downloads.write(name, await pdf(text));
  const before = downloads.snapshot();
  model.willReply(
    { calls: [call("fs_list_directory", { path: "." })] },
    (listing) => ({ calls: listing.match(/^.+\.pdf/gm).map((path) => call("read_document", { path })) }),
    () => {
      const found = [...model.lastRequest().matchAll(/(.+)\nDate: (.+)\nTotal: (.+)/g)];
      const sheet = {
        name: "Expenses",
        columns: ["Date", "Paid to", "Amount"],
        rows: found.map(([, shop, date, total]) => [date, shop, Number(total)]),
        formats: { Amount: "$#,##0.00" },
        totals: ["Amount"],
        chart: { type: "column", labels: "Paid to" },
      };
      return { calls: [call("sheet_create", { path: "Expenses.xlsx", sheets: [sheet] })] };
    },
    (result) => complete(`You spent ${result.match(/\$?238\.30?/)}.`, { deliverables: ["Expenses.xlsx"] }),
  );

  await app.ask("Turn these receipts into an expense sheet.");
  const grid = app.card.getByRole("table", { name: "Expenses" });
  await expect(grid).toContainText("Corner Café");
  await expect(grid).toContainText("$238.30");
  await expectAccessible(page);
  await approve(app, downloads, before);
  await expect(app.answer).toContainText("238.3");
  expect(pagesOf(machine, "Expenses.xlsx")[0]).toContain("| 2026-03-04 | =Taxi+Co | $31.20 |");
  await undo(app, downloads, before);
});

test("what changed in this contract?", async ({ app, machine: { downloads, model }, page }) => {
  const [old, path] = ["contract-2025.docx", "contract-2026.docx"];
  copy(downloads, old, path);
  model.willReply({ calls: [call("document_compare", { old, new: path })] }, (differences) => {
    const citations = [...differences.matchAll(/^ +(old|new), page (\d+): (.+)$/gm)].map(
      ([, side, page, quote]) => ({ path: side === "old" ? old : path, page: Number(page), quote }),
    );
    return complete(citations.map(({ quote }, index) => `“${quote}” [${index + 1}]`).join("\n\n"), {
      citations,
    });
  });

  await app.ask("What changed in this contract?");
  await expect(app.receipt).toContainText("No files were changed");
  for (const change of ["renews itself", "30 days", "14 days", "liable", "1,200 EUR", "1,350 EUR"])
    await expect(app.answer).toContainText(change);
  await expect(app.answer, "a clause that only has a new number").not.toContainText("three months");

  await app.answer.getByRole("paragraph").filter({ hasText: "14 days" }).getByRole("button").click();
  await expect(page.getByRole("group", { name: "Document" }).locator("mark").first()).toContainText(
    "The Bakery pays",
  );
  await expectAccessible(page);
});

test("reconcile these bank exports", async ({ app, machine }) => {
  const { downloads, model } = machine;
  copy(downloads, "ledger.xlsx");
  const statement = [
    "Kontoauszug März 2026",
    "",
    "Buchungstag;Referenz;Empfänger;Betrag",
    "02.03.2026;0041;Mühle;-1.250,50 \x80",
    "13.03.2026;0042;Café;860,00 \x80",
    "17.03.2026;0043;Stadtwerke;-381,20 \x80",
    "31.03.2026;0044;@Gebühr;-12,90 \x80",
  ];
  downloads.write("bank.csv", Buffer.from(statement.join("\r\n"), "latin1")); // Windows-1252
  const before = downloads.snapshot();
  const files = ["bank.csv", "ledger.xlsx"];
  const sql = `SELECT coalesce(Referenz, Reference) AS Ref, coalesce(Empfänger, Description) AS Name,
    Betrag AS Bank, Amount AS Ledger FROM t1 FULL JOIN t2 ON Referenz = Reference WHERE Betrag IS NOT Amount ORDER BY 1`;
  let gap;
  model.willReply(
    {
      calls: [
        call("table_query", {
          files,
          sql: "SELECT (SELECT sum(Betrag) FROM t1) - (SELECT sum(Amount) FROM t2) AS gap",
        }),
      ],
    },
    (result) => {
      gap = result.match(/^gap\n(.+)$/m)[1];
      return { calls: [call("table_save", { files, sql, to: "Differences.xlsx" })] };
    },
    () => complete(`The bank has ${gap} more than the ledger.`, { deliverables: ["Differences.xlsx"] }),
  );

  await app.ask("Reconcile these bank exports.");
  await expect(app.card.getByRole("table")).toContainText("Stadtwerke");
  await approve(app, downloads, before);
  await expect(app.answer).toHaveText("The bank has 464.1 more than the ledger.");
  expect(model.lastRequest(), "the rows do not pass through the model").not.toContain("Van repair");
  expect(pagesOf(machine, "Differences.xlsx")[0].match(/^\[[2-9]\].*/gm)).toEqual([
    "[2] | 0043 | Stadtwerke | -381.20 | -318.20 |",
    "[3] | 0044 | @Gebühr | -12.90 |",
    "[4] | 0045 | Van repair | | -540.00 |",
  ]);
});

test("merge these PDFs", async ({ app, machine, page }) => {
  const { downloads, model } = machine;
  downloads.write("1 Letter.pdf", await pdf("Dear committee"));
  downloads.write("2 Report.pdf", await pdf("Findings", "Appendix"));
  const before = downloads.snapshot();
  model.willReply(
    { calls: [call("fs_list_directory", { path: "." })] },
    (listing) => ({
      calls: [call("pdf_merge", { files: listing.match(/^.+\.pdf/gm), to: "Application.pdf" })],
    }),
    complete("They are one file now.", { deliverables: ["Application.pdf"] }),
  );

  await app.ask("Merge these PDFs.");
  await expect(app.card.getByRole("img", { name: /^Page \d$/ })).toHaveCount(3);
  await expectAccessible(page);
  await approve(app, downloads, before);
  expect(pagesOf(machine, "Application.pdf")).toEqual(["Dear committee", "Findings", "Appendix"]);
  await undo(app, downloads, before);
});

test("rename my photos by date", async ({ app, machine: { downloads, model } }) => {
  copy(downloads, "IMG_0001.JPG", "IMG_0002.JPG", "IMG_0003.JPG", "IMG_0004.JPG");
  const before = downloads.snapshot();
  model.willReply({ calls: [call("fs_arrange", { path: ".", name: "{taken}" })] }, complete("Renamed."));

  await app.ask("Rename my photos by date.");
  await expect(app.card, "the photo without a date is named").toContainText("IMG_0004.JPG");
  await approve(app, downloads, before);
  const renamed = [
    "2026-07-14 09.30.05.JPG",
    "2026-07-14 09.30.05 (2).JPG",
    "2025-12-31 23.59.58.JPG",
    "IMG_0004.JPG",
  ];
  expect(downloads.snapshot()).toEqual(
    before.map((line, index) => line.replace(/^\S+/, renamed[index])).sort(),
  );
  await undo(app, downloads, before);
});

// The main job: its files, and a model that does it from what the host really returns.
import { PDFDocument, StandardFonts } from "pdf-lib";
import { call } from "./model";

export const request =
  "Summarise the newest PDF in my Downloads, file it under Reports, and remind me at five to send it.";
export const reminder = "Send the quarterly report";

export async function pdf(...pages) {
  const document = await PDFDocument.create();
  const font = await document.embedFont(StandardFonts.Helvetica);
  for (const text of pages) document.addPage().drawText(text, { font, size: 12, x: 60, y: 760 });
  return document.save();
}

export async function fillDownloads(downloads) {
  const report = await pdf(
    "Quarterly report\nRevenue rose by 12 percent to 4.2 million.",
    "Costs\nShipping costs fell by a fifth after the warehouse moved.",
  );
  downloads.write("Quarterly report.pdf", report, new Date("2025-10-02T09:30:00Z"));
  downloads.write("Boiler manual.pdf", await pdf("Bleed the radiators once a year."));
  downloads.write("Train ticket.pdf", await pdf("Coach 4, seat 61."));
  downloads.write("notes.txt", "Newer, but not a PDF.\n", new Date("2025-11-01T08:00:00Z"));
}

/** Returns the model's replies. dueAt is asked for the reminder's time when the model proposes it. */
export function replies(dueAt) {
  let name;
  let citations;
  return [
    { thinking: "I should see which PDF is the newest.", calls: [call("fs_list_directory", { path: "." })] },
    (listing) => {
      const pdfs = [...listing.matchAll(/^(.+\.pdf)\t.+\t(.+)$/gm)];
      name = pdfs.toSorted((a, b) => a[2].localeCompare(b[2])).at(-1)[1];
      return { calls: [call("read_document", { path: name })] };
    },
    (pages) => {
      const sentences = [...pages.matchAll(/\[Page (\d+)\]\s+.+\s+(.+)/g)];
      citations = sentences.map(([, page, quote]) => ({ path: name, page: Number(page), quote }));
      return {
        text: "I will file the report and set the reminder.",
        calls: [
          call("fs_create_directory", { path: "Reports" }),
          call("fs_move", { from: name, to: `Reports/${name}` }),
          call("scheduler_create", { message: reminder, at: dueAt().toISOString() }),
        ],
      };
    },
    () => {
      const summary = [
        `The newest PDF is **${name}**. In short:`,
        citations.map(({ quote }, index) => `- ${quote} [${index + 1}]`).join("\n"),
        "It is now under Reports, and I will remind you to send it.",
      ].join("\n\n");
      return { calls: [call("task_complete", { summary, citations, deliverables: [`Reports/${name}`] })] };
    },
  ];
}

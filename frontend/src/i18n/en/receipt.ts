import type * as wire from "@/bridge";
import { formatNumber } from "@/i18n/format";
import { count } from "./count";

export const receipt = {
  receipt: {
    label: "Receipt",
    passed: (n: number) => `${count(n, "check")} passed`,
    failed: (n: number) => `${count(n, "check")} failed`,
    failedCalls: (n: number) => `${count(n, "step")} not completed`,
    standings: { undone: "These changes were undone.", partly_undone: "These changes were partly undone." },
    moreNotes: (n: number) => `And ${formatNumber(n)} more notes.`,
    redone: "Redone",
    changes: "Changes",
    failures: "What did not work",
    checks: "Checks",
    checkNames: {
      citations: "Quotes",
      deliverables: "Files",
      moves: "Moves",
      untouched: "Nothing else",
      reminders: "Reminders and library",
      approvals: "Approvals",
      timeline: "Record",
      budget: "Budget",
    } satisfies Record<wire.CheckName, string>,
    read: "Read",
    readNothing: "No files were read.",
    pages: (pages: string, n: number, of: number) => `${n === 1 ? "page" : "pages"} ${pages} of ${of}`,
    passages: (pages: string, n: number) => `passages from ${n === 1 ? "page" : "pages"} ${pages}`,
    scans: (pages: string) => `scanned, and not read: p. ${pages}`,
    scansHint:
      "Steward reads scans with the program tesseract, or with a vision model chosen in Settings, under Images.",
    recognised: (pages: string, n: number, by: string) =>
      `${n === 1 ? "page" : "pages"} ${pages} recognised by ${by}`,
    tally: (files: number, scans: number) =>
      `${formatNumber(files - scans)} of ${count(files, "file")}; ${scans === 1 ? "1 is a scan" : `${formatNumber(scans)} are scans`}`,
    unreadPages: (n: number) => `${count(n, "scanned page")} not read`,
    sent: "Sent to",
    sentNothing: "Nothing was sent to any server.",
    usage: "Used",
    calls: (n: number) => count(n, "call"),
  },
  reversal: {
    Undo: { label: "Undo", refused: "Nothing was undone", rest: "Undo the rest" },
    Redo: { label: "Redo", refused: "Nothing was redone", rest: "Redo the rest" },
    obstacle: (n: number) =>
      `${count(n, "file")} ${n === 1 ? "stands" : "stand"} in the way. Your newer work is kept as it is.`,
    conflicts: "In the way",
    rest: "The rest:",
    noRest: "Nothing else is left to do.",
    kept: "Kept as it is",
    rowUndone: "Undone:",
  },
  history: {
    title: "History",
    lead: "Every task that changed something, with Undo and Redo.",
    empty: "Nothing has been changed yet",
    emptyHint: "When a task changes a file or sets a reminder, it is listed here, and you can undo it.",
    standings: { undone: "Undone", partly_undone: "Partly undone" },
    live: "Undo and Redo wait until the task in this chat has ended.",
    view: "View chat",
    newer: "Newer",
    older: "Older",
    range: (first: number, last: number) => `Tasks ${formatNumber(first)}–${formatNumber(last)}`,
  },
};

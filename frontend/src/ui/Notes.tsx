import { t } from "@/i18n";
import { Note } from "./Note";

/** An undo of thousands of files can have a note on each. */
const most = 5;

/** The host's remarks on a task, or on its undo or redo. */
export function Notes({ notes = [], className }: { notes: string[] | undefined; className: string }) {
  const shown =
    notes.length > most ? [...notes.slice(0, most - 1), t.receipt.moreNotes(notes.length - most + 1)] : notes;
  return shown.map((note, index) => <Note key={index} tone="info" text={note} className={className} />);
}

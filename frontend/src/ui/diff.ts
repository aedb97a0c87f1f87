export interface DiffLine {
  kind: "added" | "removed" | "same" | "hunk" | "note";
  text: string;
  /** The line's number: in the old text if it is removed, and else in the new. A hunk's is its first. */
  number?: number;
}

export interface Diff {
  lines: DiffLine[];
  added: number;
  removed: number;
}

/** Reads the host's unified diff. A line of no known form becomes a note, so nothing is dropped. */
export function parseDiff(unified: string): Diff {
  const diff: Diff = { lines: [], added: 0, removed: 0 };
  let [before, after] = [0, 0];
  const body = unified.replace(/^--- .*\n\+\+\+ .*\n/, "").replace(/\r?\n$/, "");
  for (const line of body.split(/\r?\n/)) {
    const hunk = /^@@ -(\d+)\S* \+(\d+)\S* @@/.exec(line);
    const text = line.slice(1);
    if (hunk) {
      [before, after] = [Number(hunk[1]), Number(hunk[2])];
      if (after > 1) diff.lines.push({ kind: "hunk", text: "", number: after });
    } else if (line.startsWith("+")) {
      diff.lines.push({ kind: "added", text, number: after++ });
      diff.added++;
    } else if (line.startsWith("-")) {
      diff.lines.push({ kind: "removed", text, number: before++ });
      diff.removed++;
    } else if (line.startsWith(" ")) {
      diff.lines.push({ kind: "same", text, number: after++ });
      before++;
    } else {
      diff.lines.push({ kind: "note", text: line.replace(/^\\ /, "") });
    }
  }
  return diff;
}

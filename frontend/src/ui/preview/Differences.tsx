// How a file differs from the one that it replaces: by cell, or by paragraph.
import { ArrowRight } from "lucide-react";
import type { Cell, CellEdit, Revision, Run } from "@/bridge";
import { t } from "@/i18n";
import { Plain } from "@/ui/Plain";
import { CellText } from "./GridView";

const heading = "sticky top-0 border-b bg-sunken px-3 py-1 text-left text-xs/5 font-medium text-muted";
const cell = "border-b px-3 py-1.5 text-left align-top";

export function CellEdits({ edits }: { edits: CellEdit[] }) {
  return (
    <table aria-label={t.preview.edits} className="min-w-full border-separate border-spacing-0 text-sm">
      <thead>
        <tr>
          {[t.preview.cell, t.card.before, t.card.after].map((name) => (
            <th key={name} scope="col" className={heading}>
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody className="tabular-nums">
        {edits.map(({ sheet, cell: address, before, after }, index) => (
          <tr key={index}>
            <th scope="row" className={`${cell} w-px font-medium whitespace-nowrap`}>
              <span className="font-normal text-muted">
                <Plain text={sheet} />
              </span>{" "}
              {address}
            </th>
            <td className={`${cell} bg-bad/6`}>
              <div className="flex justify-between gap-3">
                <Value cell={before} />
                <ArrowRight className="mt-0.75 size-3.5 text-muted" />
              </div>
            </td>
            <td className={`${cell} bg-good/8`}>
              <Value cell={after} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const Value = ({ cell }: { cell: Cell }) =>
  (cell.text ?? cell.formula) ? <CellText cell={cell} /> : <i className="text-muted">{t.preview.blank}</i>;

export function Revisions({ revisions }: { revisions: Revision[] }) {
  return (
    <ul aria-label={t.preview.revisions} className="divide-y">
      {revisions.map(({ place, runs }, index) => (
        <li key={index} className="px-4 py-2.5 whitespace-pre-wrap wrap-anywhere [tab-size:4]">
          {place && (
            <p className="text-xs/5 text-muted">
              <Plain text={place} />
            </p>
          )}
          <p>
            {runs.map((run, index) => (
              <Words key={index} {...run} />
            ))}
          </p>
        </li>
      ))}
    </ul>
  );
}

function Words({ text, added, removed }: Run) {
  const words = <Plain text={text} multiline />;
  if (added)
    return <ins className="rounded-xs bg-good/12 text-good underline-offset-3 [del+&]:ml-1">{words}</ins>;
  return removed ? <del className="rounded-xs bg-bad/10 text-bad">{words}</del> : words;
}

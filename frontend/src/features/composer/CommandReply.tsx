import clsx from "clsx";
import { Check, SquareSlash, TriangleAlert, X } from "lucide-react";
import type { SlashRow } from "@/bridge";
import { t } from "@/i18n";
import { focusComposer } from "@/state/focus";
import { setDraft } from "@/state/store";
import { IconButton, Spinner } from "@/ui/Button";
import { Plain } from "@/ui/Plain";
import { dismissReply, type Reply } from "./commands";

/** What a command said. It is sunken and has no button that decides, unlike a card, and stands outside the conversation. */
export function CommandReply({ reply: { conversation, line, result } }: { reply: Reply }) {
  const dismiss = () => {
    dismissReply();
    focusComposer();
  };
  const rows = result?.rows ?? [];
  const marked = rows.some(({ current }) => current);
  return (
    <section
      aria-label={t.commands.reply}
      onKeyDown={({ key }) => key === "Escape" && dismiss()}
      className="mx-3 mb-2 rounded-xl border bg-sunken text-sm"
    >
      <div className="flex h-9 items-center gap-2 pr-1.5 pl-3 text-xs text-muted">
        <SquareSlash className="size-3.5" />
        <code className="min-w-0 truncate font-mono text-ink">
          <Plain text={line.trim()} />
        </code>
        <span className="flex-1 whitespace-nowrap">{t.commands.source}</span>
        <IconButton icon={X} label={result ? t.commands.dismiss : t.commands.stop} onClick={dismiss} />
      </div>
      <div
        tabIndex={0}
        className="max-h-[min(22rem,30vh)] space-y-1.5 overflow-y-auto rounded-b-xl px-3 pb-2.5"
      >
        <p role="status" className={clsx("flex gap-2 wrap-anywhere", result?.warning && "text-warn")}>
          {!result && <Spinner />}
          {result?.warning && <TriangleAlert className="mt-0.5" />}
          <Plain text={result?.text ?? t.commands.running} />
        </p>
        {rows.length > 0 && (
          <ul className="-mx-1.5 grid grid-cols-[fit-content(65%)_1fr] gap-x-4">
            {rows.map((row, index) => (
              <li key={index} className="col-span-2 grid grid-cols-subgrid">
                <Row row={row} marked={marked} conversation={conversation} />
              </li>
            ))}
          </ul>
        )}
        {result?.note && (
          <p className="text-xs text-muted wrap-anywhere">
            <Plain text={result.note} />
          </p>
        )}
      </div>
    </section>
  );
}

interface RowProps {
  row: SlashRow;
  /** True if some row of the list has a mark. */
  marked: boolean;
  conversation: string | undefined;
}

/** A choice only fills the composer, so that every command is one that the user has seen and sent. */
function Row({ row: { label, detail = "", current, line }, marked, conversation }: RowProps) {
  const layout = "col-span-2 grid grid-cols-subgrid rounded-md px-1.5 py-0.5 text-left wrap-anywhere";
  const cells = (
    <>
      <span className="flex gap-1.5 font-medium">
        {marked && (
          <span className="mt-0.5 w-4 shrink-0 text-accent">
            {current && <Check role="img" aria-label={t.commands.current} />}
          </span>
        )}
        <Plain text={label} />
      </span>{" "}
      <span className="text-muted">
        <Plain text={detail} />
      </span>
    </>
  );
  if (!line) return <div className={layout}>{cells}</div>;
  const choose = () => {
    setDraft(line, conversation);
    focusComposer();
  };
  return (
    <button type="button" onClick={choose} className={clsx(layout, "transition hover:bg-wash")}>
      {cells}
    </button>
  );
}

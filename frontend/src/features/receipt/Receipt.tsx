import { ReceiptText, ShieldAlert, ShieldCheck } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import type * as wire from "@/bridge";
import { t } from "@/i18n";
import { reverse } from "@/state/actions";
import type { Reversal } from "@/state/transcript";
import { undoneAmong } from "@/state/whereabouts";
import { Badge } from "@/ui/Badge";
import { Changes } from "@/ui/Changes";
import { Kept } from "@/ui/Conflicts";
import { Disclosure } from "@/ui/Disclosure";
import { Notes } from "@/ui/Notes";
import { Plain } from "@/ui/Plain";
import { Refusal, ReversalButtons } from "@/ui/Reversal";
import { useReversal } from "@/ui/useReversal";
import { Details } from "./Details";

interface Props {
  finished: wire.TaskFinished;
  reversals: Reversal[];
  /** What else can be done with the task, while its changes stand. */
  offer?: ReactNode;
}

/** The host's own account of a task. With nothing changed, it is one line. */
export function Receipt({ finished: { task, receipt }, reversals, offer }: Props) {
  const reversal = reversals.at(-1);
  const standing = reversal?.standing ?? "applied";
  const control = useReversal(standing, (how) => reverse(task, how));
  const undone = useMemo(() => undoneAmong(receipt.changes, reversals), [receipt, reversals]);
  const notes = (
    <>
      <Notes notes={receipt.notes} className="mt-2" />
      <Notes notes={reversal?.notes} className="mt-2" />
    </>
  );

  if (receipt.changes.length === 0 && !receipt.undoable) {
    return (
      <section aria-label={t.receipt.label}>
        <Disclosure summary={<Verdict receipt={receipt} lead={receipt.summary} />}>
          <div className="mt-2 rounded-xl border p-4">
            <Details receipt={receipt} />
            {offer && <div className="mt-3 -mb-1.5 -ml-2">{offer}</div>}
          </div>
        </Disclosure>
        {notes}
      </section>
    );
  }
  return (
    <section aria-label={t.receipt.label} className="rounded-xl border bg-raised">
      <div className="flex items-center gap-3 px-4 py-3">
        <span className="grid size-8 shrink-0 place-items-center self-start rounded-lg bg-wash text-muted">
          <ReceiptText />
        </span>
        <div className="min-w-0 flex-1">
          <h2 className="text-xs font-medium text-muted">{t.receipt.label}</h2>
          <p aria-live="polite" className="font-medium wrap-anywhere">
            <Plain text={standing === "applied" ? receipt.summary : t.receipt.standings[standing]} />
          </p>
          {reversal && standing !== "applied" && (
            <p className="text-sm text-muted">
              <Plain text={reversal.summary} />
            </p>
          )}
        </div>
        {reversal && standing === "applied" && <Badge>{t.receipt.redone}</Badge>}
        {receipt.undoable && <ReversalButtons {...control} />}
      </div>
      <Refusal {...control} />
      <Kept conflicts={reversal?.kept} />
      <Changes changes={receipt.changes} undone={undone} />
      <div className="border-t px-4 py-2.5">
        {standing === "applied" && <div className="relative float-right -my-1 -mr-2 ml-2">{offer}</div>}
        <Disclosure summary={<Verdict receipt={receipt} />}>
          <div className="clear-right pt-3 pb-1.5">
            <Details receipt={receipt} />
          </div>
        </Disclosure>
        {notes}
      </div>
    </section>
  );
}

function Verdict({
  receipt: { checks, failures, read, usage },
  lead,
}: {
  receipt: wire.Receipt;
  lead?: string;
}) {
  const count = (result: wire.Result) => checks.filter((check) => check.result === result).length;
  const failed = count("failed");
  const scans = read.flatMap((source) => source.scans ?? []).length;
  const parts = [
    lead?.replace(/[.。]$/, ""),
    failed > 0 ? t.receipt.failed(failed) : t.receipt.passed(count("passed")),
    failures.length > 0 && t.receipt.failedCalls(failures.length),
    scans > 0 && t.receipt.unreadPages(scans),
    usage.cost && t.usage.cost(usage),
  ];
  return (
    <>
      {failed > 0 ? <ShieldAlert className="text-bad" /> : <ShieldCheck className="text-good" />}
      <Plain text={parts.filter(Boolean).join(" · ")} />
    </>
  );
}

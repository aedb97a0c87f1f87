import { ReceiptText, Redo2, ShieldAlert, ShieldCheck, Undo2 } from "lucide-react";
import type * as wire from "@/bridge";
import { t } from "@/i18n";
import { redo, undo } from "@/state/actions";
import type { Task } from "@/state/transcript";
import { Badge } from "@/ui/Badge";
import { Button } from "@/ui/Button";
import { singleClick } from "@/ui/click";
import { Disclosure } from "@/ui/Disclosure";
import { Note } from "@/ui/Note";
import { Plain } from "@/ui/Plain";
import { useAction } from "@/ui/useAction";
import { Changes } from "./Changes";
import { Details } from "./Details";

interface Props {
  finished: wire.TaskFinished;
  reversal: Task["reversal"];
}

/** The host's own account of a task. With nothing changed, it is one line. */
export function Receipt({ finished: { task, receipt }, reversal }: Props) {
  const reversing = useAction();
  const undone = reversal?.type === "task_undone";
  const notes = [...(receipt.notes ?? []), ...(reversal?.notes ?? [])].map((note, index) => (
    <Note key={index} tone="info" text={note} className="mt-2" />
  ));

  if (receipt.changes.length === 0 && !receipt.undoable) {
    return (
      <section aria-label={t.receipt.label}>
        <Disclosure summary={<Verdict receipt={receipt} lead={receipt.summary} />}>
          <div className="mt-2 rounded-xl border p-4">
            <Details receipt={receipt} />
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
            <Plain text={undone ? t.receipt.undone : receipt.summary} />
          </p>
          {undone && (
            <p className="text-sm text-muted">
              <Plain text={reversal.summary} />
            </p>
          )}
        </div>
        {reversal && !undone && <Badge>{t.receipt.redone}</Badge>}
        {receipt.undoable && (
          <Button
            icon={undone ? Redo2 : Undo2}
            busy={reversing.busy}
            onClick={singleClick(() => reversing.run(() => (undone ? redo(task) : undo(task))))}
          >
            {undone ? t.receipt.redo : t.receipt.undo}
          </Button>
        )}
      </div>
      <Note tone="bad" text={reversing.error} className="mx-4 mb-3" />
      <Changes changes={receipt.changes} undone={undone} />
      <div className="border-t px-4 py-2.5">
        <Disclosure summary={<Verdict receipt={receipt} />}>
          <div className="pt-3 pb-1.5">
            <Details receipt={receipt} />
          </div>
        </Disclosure>
        {notes}
      </div>
    </section>
  );
}

function Verdict({ receipt: { checks, failures }, lead }: { receipt: wire.Receipt; lead?: string }) {
  const count = (result: wire.Result) => checks.filter((check) => check.result === result).length;
  const failed = count("failed");
  const parts = [
    lead?.replace(/\.$/, ""),
    failed > 0 ? t.receipt.failed(failed) : t.receipt.passed(count("passed")),
    failures.length > 0 && t.receipt.failedCalls(failures.length),
  ];
  return (
    <>
      {failed > 0 ? <ShieldAlert className="text-bad" /> : <ShieldCheck className="text-good" />}
      <Plain text={parts.filter(Boolean).join(" · ")} />
    </>
  );
}

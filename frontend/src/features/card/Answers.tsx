import { Check, Undo2 } from "lucide-react";
import { useState, type KeyboardEvent } from "react";
import type { Card, Decision } from "@/bridge";
import { t } from "@/i18n";
import { Button } from "@/ui/Button";
import { singleClick } from "@/ui/click";
import { keyOf, sends } from "@/ui/keys";
import { useArmed } from "./useArmed";

interface Props {
  card: Card;
  /** How many rows are ticked. */
  ticked: number;
  inView: boolean;
  /** The answer that is on its way to the host. */
  sending: Decision | undefined;
  onAnswer: (decision: Decision, note?: string) => void;
}

export function Answers({ card, ticked, inView, sending, onAnswer }: Props) {
  const armed = useArmed(inView);
  const [writing, setWriting] = useState<"never" | "now" | "before">("never");
  if (writing === "now") {
    return (
      <NoteForm
        busy={sending !== undefined}
        onSend={(note) => onAnswer("request_changes", note)}
        onCancel={() => setWriting("before")}
      />
    );
  }

  const idle = armed && !sending;
  const answer = (decision: Decision, possible = true) => ({
    disabled: !idle || !possible,
    busy: sending === decision,
    onClick: singleClick(() => onAnswer(decision)),
  });
  const all = card.effects.length;
  return (
    <div className="flex flex-wrap items-center justify-end gap-2">
      <p className="mr-auto flex items-center gap-1.5 text-xs text-muted">
        {card.undoable && <Undo2 className="size-3.5" />}
        {card.undoable && t.card.undoable}
      </p>
      <Button look="ghost" {...answer("reject")}>
        {t.card.reject}
      </Button>
      <Button
        look="ghost"
        disabled={!idle}
        autoFocus={writing === "before"}
        onClick={() => setWriting("now")}
      >
        {t.card.requestChanges}
      </Button>
      {card.folder && <Button {...answer("allow_folder", ticked > 0)}>{t.card.allowFolder}</Button>}
      {card.tools && (
        <Button {...answer("allow_tool", ticked > 0)}>{t.card.allowTool(card.tools.length)}</Button>
      )}
      {card.task_folders && <Button {...answer("allow_task", ticked > 0)}>{t.card.allowTask}</Button>}
      <Button look="primary" icon={Check} {...answer("approve", ticked > 0)}>
        {ticked < all ? t.card.approveSome(ticked, all) : t.card.approve}
      </Button>
    </div>
  );
}

function NoteForm(props: { busy: boolean; onSend: (note: string) => void; onCancel: () => void }) {
  const { busy, onSend, onCancel } = props;
  const [note, setNote] = useState("");
  const send = () => {
    if (note.trim() && !busy) onSend(note.trim());
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (keyOf(event) === "Escape") onCancel();
    if (!sends(event)) return;
    event.preventDefault();
    send();
  };
  return (
    <div className="space-y-2">
      <textarea
        autoFocus
        rows={2}
        aria-label={t.card.note}
        placeholder={t.card.note}
        value={note}
        onChange={(event) => setNote(event.target.value)}
        onKeyDown={onKeyDown}
        className="block w-full resize-none rounded-lg border border-edge px-2.5 py-1.5 -outline-offset-1"
      />
      <div className="flex justify-end gap-2">
        <Button look="ghost" onClick={onCancel}>
          {t.common.cancel}
        </Button>
        <Button look="primary" disabled={!note.trim()} busy={busy} onClick={send}>
          {t.card.sendNote}
        </Button>
      </div>
    </div>
  );
}

import { Pencil } from "lucide-react";
import { useRef, useState, type KeyboardEvent } from "react";
import { flushSync } from "react-dom";
import type { TaskStarted } from "@/bridge";
import { t } from "@/i18n";
import { reviseTask } from "@/state/branches";
import { Button, IconButton } from "@/ui/Button";
import { CopyButton } from "@/ui/CopyButton";
import { GrowingText } from "@/ui/GrowingText";
import { keyOf, sends } from "@/ui/keys";
import { Note } from "@/ui/Note";
import { useAction } from "@/ui/useAction";
import { useLocked } from "./outline";
import { Versions } from "./Versions";

/** The user's words, which they can copy, edit into a new version, and exchange for another version. */
export function Request({ started }: { started: TaskStarted }) {
  const locked = useLocked();
  const [editing, setEditing] = useState(false);
  const pencil = useRef<HTMLButtonElement>(null);
  const cancel = () => {
    flushSync(() => setEditing(false));
    pencil.current?.focus();
  };
  if (editing) return <Editor started={started} onCancel={cancel} />;
  return (
    <div className="group/request mb-0">
      <p
        data-part="request"
        className="ml-auto w-fit max-w-[85%] rounded-2xl rounded-br-md bg-wash px-4 py-2.5 text-lg whitespace-pre-wrap wrap-anywhere"
      >
        {started.request}
      </p>
      <div className="mt-0.5 flex justify-end">
        <div className="flex opacity-0 transition group-hover/request:opacity-100 focus-within:opacity-100">
          <CopyButton text={started.request} label={t.branches.copy} />
          {!started.replay && !started.routine && !locked && (
            <IconButton ref={pencil} icon={Pencil} label={t.branches.edit} onClick={() => setEditing(true)} />
          )}
        </div>
        <Versions started={started} />
      </div>
    </div>
  );
}

function Editor({ started, onCancel }: { started: TaskStarted; onCancel: () => void }) {
  const locked = useLocked();
  const [text, setText] = useState(started.request);
  const sending = useAction();
  const ready = text.trim() !== "" && !locked;
  const send = () => ready && !sending.busy && sending.run(() => reviseTask(started, text));
  const onKeyDown = (event: KeyboardEvent) => {
    if (sends(event)) send();
    else if (keyOf(event) === "Escape") onCancel();
    else return;
    event.preventDefault();
  };
  return (
    <div className="mb-5 rounded-2xl border border-edge bg-raised shadow-soft">
      <GrowingText
        tallest="max-h-[40vh]"
        ref={focusAtEnd}
        aria-label={t.branches.edit}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={onKeyDown}
      />
      <Note tone="bad" text={sending.error} className="mx-2.5 mt-1" />
      <div className="flex items-center gap-2 py-2.5 pr-2.5 pl-4">
        <p className="flex-1 text-xs text-muted">{t.branches.keeps}</p>
        <Button look="ghost" onClick={onCancel}>
          {t.common.cancel}
        </Button>
        <Button look="primary" busy={sending.busy} disabled={!ready} onClick={send}>
          {t.branches.send}
        </Button>
      </div>
    </div>
  );
}

function focusAtEnd(box: HTMLTextAreaElement | null): void {
  box?.focus();
  box?.setSelectionRange(box.value.length, box.value.length);
}

import { useState } from "react";
import { host, type Fact } from "@/bridge";
import { t } from "@/i18n";
import { revise } from "@/state/store";
import { Button } from "@/ui/Button";
import { Confirm } from "@/ui/Confirm";
import { Dialog } from "@/ui/Dialog";
import { Field } from "@/ui/Field";
import { Note } from "@/ui/Note";
import { Plain } from "@/ui/Plain";
import { useAction } from "@/ui/useAction";

interface Props {
  fact: Fact | undefined;
  onClose: () => void;
}

/** Rewords a fact or, without one, adds one. */
export function WriteFact({ fact, onClose }: Props) {
  const [text, setText] = useState(fact?.text ?? "");
  const action = useAction();
  const save = () =>
    host()
      .WriteFact(fact?.id ?? "", text)
      .finally(revise)
      .then(onClose);
  return (
    <Dialog title={fact ? t.memory.edit : t.memory.add} onClose={onClose} className="max-w-lg">
      <form
        className="space-y-4 p-5"
        onSubmit={(event) => {
          event.preventDefault();
          action.run(save);
        }}
      >
        <Field
          data-autofocus
          label={t.memory.text}
          hint={t.memory.textHint}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <Note tone="bad" text={action.error} />
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>{t.common.cancel}</Button>
          <Button type="submit" look="primary" busy={action.busy} disabled={text.trim() === ""}>
            {t.memory.save}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

/** Asks before a fact goes for good or, without one, before all do. */
export function DeleteFacts({ fact, onClose }: Props) {
  const erase = () => (fact ? host().DeleteFacts([fact.id]) : host().ClearMemory());
  return (
    <Dialog title={fact ? t.memory.deleteTitle : t.memory.clearTitle} onClose={onClose} className="max-w-md">
      <Confirm
        warning={fact ? t.memory.deleteWarning : t.memory.clearWarning}
        label={fact ? t.memory.delete : t.memory.clear}
        onConfirm={() => erase().finally(revise).then(onClose)}
        onCancel={onClose}
      >
        {fact && (
          <p className="wrap-anywhere">
            <Plain text={fact.text} />
          </p>
        )}
      </Confirm>
    </Dialog>
  );
}

import { useState, type FormEvent } from "react";
import { t } from "@/i18n";
import { amend } from "@/state/conversations";
import { closeDialog } from "@/state/dialog";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { Field } from "@/ui/Field";
import { Note } from "@/ui/Note";
import { useAction } from "@/ui/useAction";

export function Rename({ conversation, title: before }: { conversation: string; title: string }) {
  const [title, setTitle] = useState(before);
  const saving = useAction();
  const save = (event: FormEvent) => {
    event.preventDefault();
    saving.run(() => amend(conversation, { title }).then(closeDialog));
  };
  return (
    <Dialog title={t.conversation.renameTitle} onClose={closeDialog} className="max-w-md">
      <form onSubmit={save} className="space-y-4 p-5">
        <Field
          autoFocus
          label={t.conversation.title}
          value={title}
          maxLength={120}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => setTitle(target.value)}
        />
        <Note tone="bad" text={saving.error} />
        <div className="flex justify-end gap-2">
          <Button onClick={closeDialog}>{t.common.cancel}</Button>
          <Button type="submit" look="primary" busy={saving.busy}>
            {t.conversation.rename}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

import { t } from "@/i18n";
import { deleteConversation } from "@/state/conversations";
import { closeDialog } from "@/state/dialog";
import { focusComposer } from "@/state/focus";
import { Confirm } from "@/ui/Confirm";
import { Dialog } from "@/ui/Dialog";
import { Plain } from "@/ui/Plain";

export function Delete({ conversation, title }: { conversation: string; title: string }) {
  const remove = async () => {
    await deleteConversation(conversation);
    closeDialog();
    // The row that opened the dialog is gone.
    setTimeout(focusComposer);
  };
  return (
    <Dialog title={t.conversation.deleteTitle} onClose={closeDialog} className="max-w-md">
      <Confirm
        warning={t.conversation.goes}
        label={t.conversation.delete}
        onConfirm={remove}
        onCancel={closeDialog}
      >
        <p className="font-medium wrap-anywhere">
          <Plain text={title} />
        </p>
        <p className="text-muted">{t.conversation.stays}</p>
      </Confirm>
    </Dialog>
  );
}

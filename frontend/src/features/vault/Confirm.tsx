import type { ReactNode } from "react";
import { t } from "@/i18n";
import { Button } from "@/ui/Button";
import { singleClick } from "@/ui/click";
import { Note } from "@/ui/Note";
import { useAction } from "@/ui/useAction";

interface Props {
  warning: string;
  /** The words on the button that does it. */
  label: string;
  onConfirm: () => Promise<unknown>;
  onCancel: () => void;
  children?: ReactNode;
}

/** The body of a dialog that asks before files go for good. */
export function Confirm({ warning, label, onConfirm, onCancel, children }: Props) {
  const action = useAction();
  return (
    <div className="space-y-4 overflow-y-auto p-5">
      {children}
      <Note tone="warn" text={warning} />
      <Note tone="bad" text={action.error} />
      <div className="flex justify-end gap-2">
        <Button onClick={onCancel}>{t.common.cancel}</Button>
        <Button look="danger" busy={action.busy} onClick={singleClick(() => action.run(onConfirm))}>
          {label}
        </Button>
      </div>
    </div>
  );
}

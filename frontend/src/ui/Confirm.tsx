import type { ReactNode } from "react";
import { t } from "@/i18n";
import { Button } from "./Button";
import { singleClick } from "./click";
import { Note } from "./Note";
import { useAction } from "./useAction";

interface Props {
  warning: string;
  /** The words on the button that does it. */
  label: string;
  onConfirm: () => Promise<unknown>;
  onCancel: () => void;
  children?: ReactNode;
}

/** The body of a dialog that asks before something goes for good. */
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

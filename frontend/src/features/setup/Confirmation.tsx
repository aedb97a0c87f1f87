import { t } from "@/i18n";
import { Button } from "@/ui/Button";
import { singleClick } from "@/ui/click";
import { Dialog } from "@/ui/Dialog";
import { PathText } from "@/ui/PathText";

interface Props {
  words: { title: string; lead: string; caution: string; confirm: string };
  path: string;
  onConfirm: () => void;
  onClose: () => void;
}

/** Asks before the data is replaced or moved. */
export function Confirmation({ words, path, onConfirm, onClose }: Props) {
  return (
    <Dialog title={words.title} onClose={onClose} className="max-w-md">
      <div className="space-y-3 p-5 text-sm">
        <p className="rounded-lg bg-wash px-3 py-2">
          <PathText path={path} />
        </p>
        <p>{words.lead}</p>
        <p className="text-muted">{words.caution}</p>
        <div className="flex justify-end gap-2 pt-1">
          <Button onClick={onClose}>{t.common.cancel}</Button>
          <Button look="primary" onClick={singleClick(onConfirm)}>
            {words.confirm}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

import { Paperclip, X } from "lucide-react";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { attachPaths, detach, isReady } from "@/state/attachments";
import { attempt, type Attachment } from "@/state/store";
import { IconButton, Spinner } from "@/ui/Button";
import { baseName } from "@/ui/path";
import { Preview } from "@/ui/Preview";
import { FileChip } from "./AttachedFiles";

export function AttachButton({ onPicked }: { onPicked: () => void }) {
  const pick = () => attempt(host().PickFiles().then(attachPaths).finally(onPicked));
  return <IconButton icon={Paperclip} label={t.attachments.attach} onClick={pick} />;
}

interface Props {
  attachments: Attachment[];
  onRemoved: () => void;
}

export function Attachments({ attachments, onRemoved }: Props) {
  if (attachments.length === 0) return null;
  return (
    <ul
      aria-label={t.attachments.list}
      className="flex max-h-36 flex-wrap gap-2.5 overflow-y-auto px-4 pt-3.5"
    >
      {attachments.map((attachment, index) => {
        const { id, name, file } = attachment;
        return (
          <li key={index} aria-busy={!isReady(attachment)} className="relative">
            {file ? (
              <FileChip file={file} />
            ) : id ? (
              <Preview image={{ id, name }} className="size-14 rounded-xl border object-cover" />
            ) : (
              <span className="grid size-14 place-items-center rounded-xl bg-wash">
                <Spinner />
              </span>
            )}
            <button
              type="button"
              aria-label={t.attachments.remove(baseName(name))}
              className="absolute -top-1.5 -right-1.5 grid size-5 place-items-center rounded-full bg-ink text-paper"
              onClick={() => {
                detach(attachment);
                onRemoved();
              }}
            >
              <X className="size-3" />
            </button>
          </li>
        );
      })}
    </ul>
  );
}

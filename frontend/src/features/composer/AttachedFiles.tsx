import { FileText, Folder } from "lucide-react";
import { host, type Reference } from "@/bridge";
import { t } from "@/i18n";
import { formatSize } from "@/i18n/format";
import { attempt } from "@/state/store";
import { baseName } from "@/ui/path";
import { Plain } from "@/ui/Plain";
import { reveal } from "@/ui/reveal";

export function FileChip({ file: { path, folder, size = 0 } }: { file: Reference }) {
  const Icon = folder ? Folder : FileText;
  // A long name loses its end, which is what says the kind of file.
  const kind = /.\.(\w{1,5})$/.exec(baseName(path))?.[1]?.toUpperCase();
  const detail = folder ? t.attachments.folder : [kind, formatSize(size)].filter(Boolean).join(" · ");
  return (
    <span
      title={reveal(path)}
      className="flex h-14 max-w-56 items-center gap-2.5 rounded-xl border bg-raised pr-3.5 pl-2.5 text-left"
    >
      <span className="grid size-9 shrink-0 place-items-center rounded-lg bg-accent/10 text-accent">
        <Icon />
      </span>
      <span className="min-w-0 text-sm">
        <span className="block truncate font-medium">
          <Plain text={baseName(path)} />
        </span>
        <span className="block text-xs text-muted">{detail}</span>
      </span>
    </span>
  );
}

/** The files that came with a request. */
export function AttachedFiles({ files }: { files: Reference[] | undefined }) {
  if (!files) return null;
  return (
    <ul aria-label={t.attachments.sent} className="mb-2 ml-auto flex max-w-[85%] flex-wrap justify-end gap-2">
      {files.map((file) => (
        <li key={file.path}>
          <button
            type="button"
            aria-label={t.common.openNamed(reveal(baseName(file.path)))}
            className="block rounded-xl transition hover:shadow-soft"
            onClick={() => attempt(host().OpenPath(file.path))}
          >
            <FileChip file={file} />
          </button>
        </li>
      ))}
    </ul>
  );
}

import clsx from "clsx";
import {
  CalendarDays,
  ExternalLink,
  FileArchive,
  FileCode,
  FileImage,
  FileSpreadsheet,
  FileText,
  FolderOpen,
  Globe,
  Mail,
  Presentation,
} from "lucide-react";
import { useState, type ReactNode } from "react";
import { host, type File } from "@/bridge";
import { t } from "@/i18n";
import { showExhibit } from "@/state/panel";
import { attempt } from "@/state/store";
import { IconButton } from "@/ui/Button";
import { LinkDialog, webAddress } from "@/ui/Link";
import { baseName, isStored, isWebAddress, sourceName } from "@/ui/path";
import { Plain } from "@/ui/Plain";
import { reveal } from "@/ui/reveal";

function FileIcon({ name }: { name: string }) {
  if (/\.(csv|tsv|xls[xm]?|ods)$/i.test(name)) return <FileSpreadsheet />;
  if (/\.(png|jpe?g|gif|webp|bmp|tiff?|svg)$/i.test(name)) return <FileImage />;
  if (/\.(html?|css|js|ts|json|xml|ya?ml|py|go|sh|ps1|sql)$/i.test(name)) return <FileCode />;
  if (/\.(pptx?|odp)$/i.test(name)) return <Presentation />;
  if (/\.zip$/i.test(name)) return <FileArchive />;
  if (/\.eml$/i.test(name)) return <Mail />;
  if (/\.ics$/i.test(name)) return <CalendarDays />;
  return <FileText />;
}

function WebOpener({ url }: { url: URL }) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <IconButton icon={ExternalLink} label={t.web.open(url.host)} onClick={() => setAsking(true)} />
      {asking && <LinkDialog url={url} onClose={() => setAsking(false)} />}
    </>
  );
}

/** The ways to a source outside Steward, if it is on this computer or on the web. */
export function Openers({ path }: { path: string }) {
  const url = webAddress(path);
  if (url) return <WebOpener url={url} />;
  if (isStored(path)) return null;
  const name = reveal(baseName(path));
  return (
    <div className="flex">
      <IconButton
        icon={ExternalLink}
        label={t.common.openNamed(name)}
        onClick={() => attempt(host().OpenPath(path))}
      />
      <IconButton
        icon={FolderOpen}
        label={t.common.showNamed(name)}
        onClick={() => attempt(host().ShowInFolder(path))}
      />
    </div>
  );
}

interface Props {
  file: File;
  detail: string;
  /** The page that it opens at. */
  page?: number;
  children?: ReactNode;
}

/** A file under the name that it has now. It opens in the panel. */
export function FileCard({ file: { task, path, now, gone }, detail, page, children }: Props) {
  const name = sourceName(now);
  return (
    <div className={clsx("rounded-xl border", gone ? "border-dashed" : "bg-raised")}>
      <div className="flex items-center pr-2">
        <button
          type="button"
          aria-label={t.panel.view(reveal(name))}
          title={reveal(now)}
          onClick={() => showExhibit({ spot: { task, path, page } })}
          className="group flex min-w-0 flex-1 items-center gap-2.5 rounded-xl p-2.5 text-left -outline-offset-2"
        >
          <span
            className={clsx(
              "grid size-9 shrink-0 place-items-center rounded-lg",
              gone ? "bg-wash text-muted" : "bg-accent/10 text-accent",
            )}
          >
            {isWebAddress(now) ? <Globe /> : <FileIcon name={name} />}
          </span>
          <span className="min-w-0 text-sm">
            <span
              className={clsx(
                "block font-medium wrap-anywhere",
                gone ? "text-muted line-through" : "group-hover:underline",
              )}
            >
              <Plain text={name} />
            </span>
            <span className="block truncate text-xs text-muted">
              <Plain text={gone ? t.panel.gone : detail} />
            </span>
          </span>
        </button>
        {!gone && <Openers path={now} />}
      </div>
      {children}
    </div>
  );
}

import { ExternalLink, FolderOpen } from "lucide-react";
import type { ReactNode } from "react";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { attempt } from "@/state/store";
import { showWiki } from "@/state/wiki";
import { Badge } from "@/ui/Badge";
import { IconButton } from "@/ui/Button";
import { InnerLink, Link, webAddress } from "@/ui/Link";
import { baseName, folderOf, isWikiAddress } from "@/ui/path";
import { PathText } from "@/ui/PathText";
import { Plain } from "@/ui/Plain";
import { reveal } from "@/ui/reveal";
import { isPath } from "./sources";

interface Props {
  path: string;
  /** It names what is no file. */
  title?: string;
  remote?: boolean;
  /** What follows the name. */
  children?: ReactNode;
}

/** Where a document is, with ways to open it if it is on this computer. */
export function Origin({ path, title = path, remote, children }: Props) {
  const file = isPath(path);
  const name = file ? baseName(path) : title;
  return (
    <div className="flex items-start gap-0.5">
      <div className="min-w-0 flex-1 wrap-anywhere">
        <div className="flex flex-wrap items-center gap-x-2">
          <span className="font-medium">
            <Plain text={name} />
          </span>
          {children}
          {remote && <Badge>{t.knowledge.remote}</Badge>}
        </div>
        <p className="text-xs/5 text-muted">
          {file && <PathText path={folderOf(path)} />}
          {webAddress(path) && (
            <Link href={path}>
              <Plain text={path} />
            </Link>
          )}
          {isWikiAddress(path) && (
            <InnerLink title={path} onFollow={() => showWiki(path)}>
              <Plain text={path} />
            </InnerLink>
          )}
        </p>
      </div>
      {file && !remote && (
        <>
          <IconButton
            icon={ExternalLink}
            label={t.common.openNamed(reveal(name))}
            onClick={() => attempt(host().OpenPath(path))}
          />
          <IconButton
            icon={FolderOpen}
            label={t.common.showNamed(reveal(name))}
            onClick={() => attempt(host().ShowInFolder(path))}
          />
        </>
      )}
    </div>
  );
}

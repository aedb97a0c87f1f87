import { ExternalLink } from "lucide-react";
import { useState, type ReactNode } from "react";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { Button } from "./Button";
import { singleClick } from "./click";
import { Dialog } from "./Dialog";
import { Note } from "./Note";
import { useAction } from "./useAction";

/** Returns an http(s) address as a browser reads it: a look-alike host in punycode, the rest escaped. */
export function webAddress(href: string): URL | undefined {
  if (!/^https?:\/\//i.test(href) || !URL.canParse(href)) return undefined;
  const url = new URL(href);
  // "https://bank.example@elsewhere.example" names one site and leads to another.
  return url.username || url.password ? undefined : url;
}

/** A link that the model wrote. It has no href, so no click, drag or menu can take the webview there. */
export function Link({ href = "", children }: { href?: string; children: ReactNode }) {
  const [asking, setAsking] = useState(false);
  const url = webAddress(href);
  if (!url) return children;
  return (
    <>
      <InnerLink title={url.href} onFollow={() => setAsking(true)}>
        {children}
      </InnerLink>
      {asking && <LinkDialog url={url} onClose={() => setAsking(false)} />}
    </>
  );
}

/** A link that the window follows by itself. */
export function InnerLink(props: { title: string; onFollow: () => void; children: ReactNode }) {
  const { title, onFollow, children } = props;
  return (
    <span
      role="link"
      tabIndex={0}
      title={title}
      onClick={onFollow}
      onKeyDown={(event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        onFollow();
      }}
      className="cursor-pointer rounded-sm text-accent underline decoration-accent/40 underline-offset-2 hover:decoration-accent"
    >
      {children}
    </span>
  );
}

export function LinkDialog({ url, onClose }: { url: URL; onClose: () => void }) {
  const opening = useAction();
  const open = () => opening.run(() => host().OpenLink(url.href).then(onClose));
  return (
    <Dialog title={t.answer.linkTitle} onClose={onClose} className="max-w-md">
      <div className="space-y-3 p-5">
        <p className="text-muted">{t.answer.linkLead}</p>
        <p className="max-h-48 overflow-y-auto rounded-lg bg-wash px-3 py-2 font-mono text-sm break-all text-muted">
          {url.protocol}//<strong className="text-ink">{url.host}</strong>
          {url.href.slice(url.origin.length)}
        </p>
        <Note tone="bad" text={opening.error} />
        <div className="flex justify-end gap-2 pt-1">
          <Button onClick={onClose}>{t.common.cancel}</Button>
          <Button look="primary" icon={ExternalLink} busy={opening.busy} onClick={singleClick(open)}>
            {t.answer.linkOpen}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

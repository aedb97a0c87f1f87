import type { ReactNode } from "react";
import type { Receipt, Source } from "@/bridge";
import { t } from "@/i18n";
import { formatList, formatNamed, formatPages } from "@/i18n/format";
import { Checks } from "@/ui/Checks";
import { isWebAddress } from "@/ui/path";
import { PathText } from "@/ui/PathText";
import { Plain } from "@/ui/Plain";
import { ShortList } from "@/ui/ShortList";

/** A script can read thousands of files. */
const mostListed = 50;

/** The checks, and what a task read, sent and spent. */
export function Details({ receipt }: { receipt: Receipt }) {
  const { checks, failures, read, sent, usage, models = [] } = receipt;
  const unread = read.filter((source) => source.unread).length;
  return (
    <div className="space-y-3 text-sm">
      <Checks checks={checks} />
      <dl className="grid grid-cols-[auto_1fr] gap-x-5 gap-y-1.5 border-t pt-3">
        {failures.length > 0 && (
          <Entry name={t.receipt.failures}>
            {failures.map(({ capability, reason }, index) => (
              <p key={index}>
                <Plain
                  text={formatNamed(t.chain.capabilities.get(capability) ?? capability, reason)}
                  multiline
                />
              </p>
            ))}
          </Entry>
        )}
        <Entry name={t.receipt.read}>
          {read.length === 0 && t.receipt.readNothing}
          {unread > 0 && <p className="text-warn">{t.receipt.tally(read.length, unread)}</p>}
          {read.length > mostListed ? (
            <ShortList label={t.receipt.read} items={read} rowHeight={20}>
              {(source) => <Reading source={source} />}
            </ShortList>
          ) : (
            read.map((source, index) => <Reading key={index} source={source} />)
          )}
          {read.some((source) => source.scans) && <p className="text-muted">{t.receipt.scansHint}</p>}
        </Entry>
        <Entry name={t.receipt.sent}>{formatList(sent) || t.receipt.sentNothing}</Entry>
        <Entry name={t.receipt.usage}>
          {t.receipt.calls(usage.calls)} · {t.usage.spent(usage)}
          {models.length > 1 &&
            models.map(({ host, model, usage }) => (
              <p key={`${host} ${model}`} className="text-muted">
                <Plain text={formatNamed(model, t.usage.spent(usage))} />
              </p>
            ))}
        </Entry>
      </dl>
    </div>
  );
}

function Entry({ name, children }: { name: string; children: ReactNode }) {
  return (
    <>
      <dt className="text-muted">{name}</dt>
      <dd className="min-w-0 wrap-anywhere">{children}</dd>
    </>
  );
}

function Reading({ source }: { source: Source }) {
  const { path, pages, page_count, passages, scans, recognised = [] } = source;
  const web = isWebAddress(path);
  return (
    <p>
      <PathText path={path} />
      {pages && page_count && !(web && page_count === 1) && (
        <span className="text-muted"> · {t.receipt.pages(formatPages(pages), pages.length, page_count)}</span>
      )}
      {passages && web && !pages && <span className="text-muted"> · {t.web.excerpts}</span>}
      {passages && !web && (
        <span className="text-muted"> · {t.receipt.passages(formatPages(passages), passages.length)}</span>
      )}
      {recognised.map(({ by, pages }) => (
        <span key={by} className="text-muted">
          {" · "}
          <Plain text={t.receipt.recognised(formatPages(pages), pages.length, by)} />
        </span>
      ))}
      {scans && <span className="text-warn"> · {t.receipt.scans(formatPages(scans))}</span>}
    </p>
  );
}

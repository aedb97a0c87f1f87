import { MessageSquare } from "lucide-react";
import { useId } from "react";
import type * as wire from "@/bridge";
import { t } from "@/i18n";
import { formatMoment } from "@/i18n/format";
import { openConversation } from "@/state/actions";
import { Badge } from "@/ui/Badge";
import { IconButton } from "@/ui/Button";
import { Disclosure } from "@/ui/Disclosure";
import { Plain } from "@/ui/Plain";

export function SentTask({ sent: { task, conversation, request, at, recipients } }: { sent: wire.SentTask }) {
  const heading = useId();
  return (
    <article aria-labelledby={heading} className="divide-y rounded-xl border bg-raised">
      <div className="flex items-center gap-2 px-4 py-3">
        <div className="min-w-0 flex-1 space-y-0.5">
          <time dateTime={at} className="block text-xs text-muted">
            {formatMoment(at)}
          </time>
          <h2 id={heading} className="line-clamp-2 font-medium wrap-anywhere">
            {request}
          </h2>
        </div>
        <IconButton
          icon={MessageSquare}
          label={t.history.view}
          onClick={() => openConversation(conversation, { task })}
        />
      </div>
      {recipients.map((recipient) => (
        <Recipient key={recipient.name} recipient={recipient} />
      ))}
    </article>
  );
}

function Recipient({ recipient: { name, summary, read = [], items = [] } }: { recipient: wire.Recipient }) {
  const title = name || t.sent.unknown;
  return (
    <section aria-label={title} className="space-y-1 px-4 py-2.5 text-sm wrap-anywhere">
      <h3 className="font-medium">
        <Plain text={title} />
      </h3>
      {read.length + items.length === 0 ? (
        <p className="text-muted">{summary}</p>
      ) : (
        <Disclosure summary={summary}>
          {read.length > 0 && <p className="mt-2 text-xs text-muted">{t.sent.read}</p>}
          <ul className="mt-1.5 space-y-1.5">
            {read.map((source) => (
              <li key={source}>
                <Plain text={source} />
              </li>
            ))}
            {items.map((item, index) => (
              <Item key={index} item={item} />
            ))}
          </ul>
        </Disclosure>
      )}
    </section>
  );
}

function Item({ item: { summary, address = "", payload = "", failed } }: { item: wire.SentItem }) {
  const exact = [address, payload].filter((text) => !summary.includes(text)).join("\n");
  return (
    <li className="space-y-1">
      <p>
        <Plain text={summary} /> {failed && <Badge tone="warn">{t.sent.failed}</Badge>}
      </p>
      {exact && (
        <pre className="rounded-lg bg-wash px-3 py-2 font-mono text-xs whitespace-pre-wrap">
          <Plain text={exact} multiline />
        </pre>
      )}
    </li>
  );
}

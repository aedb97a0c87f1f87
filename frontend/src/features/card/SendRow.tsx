import clsx from "clsx";
import type { ReactNode } from "react";
import type { Send } from "@/bridge";
import { t } from "@/i18n";
import { Badge } from "@/ui/Badge";
import { Plain } from "@/ui/Plain";
import { actionOf, kindOf, recipientOf } from "@/ui/send";
import { Warnings } from "./Warnings";

interface Props {
  send: Send;
  warnings: string[] | undefined;
  /** False when the card has no ticks at all. */
  tick: ReactNode;
  skipped: boolean;
}

/** A send to approve. Who is told comes first, and then all that they are told, however long that is. */
export function SendRow({ send, warnings, tick, skipped }: Props) {
  const { url, payload, typed, channel } = send;
  const action = actionOf(send);
  return (
    <div className="flex items-start gap-2.5 py-1.5 pr-1.5 pl-4 text-sm">
      {tick !== false && <div className="flex w-4 shrink-0 pt-0.5">{tick}</div>}
      <div className={clsx("min-w-0 flex-1 space-y-1 wrap-anywhere", skipped && "opacity-50")}>
        <p className="flex flex-wrap gap-x-2 gap-y-1">
          <Badge tone={skipped ? "neutral" : "warn"}>{t.send.kinds[kindOf(send)]}</Badge>
          <strong className="min-w-0 font-semibold">
            <Plain text={channel === "clipboard" ? action : recipientOf(send)} />
          </strong>
          {action && channel !== "clipboard" && <Plain text={action} />}
          {typed && <span className="text-xs/5 text-muted">{t.send.typed}</span>}
        </p>
        <Warnings warnings={warnings} />
        {url && channel !== "search" && (
          <p className="font-mono text-xs/5 text-muted">
            <Plain text={url} />
          </p>
        )}
        {payload && (
          <div
            role="group"
            aria-label={t.send.payload}
            className="rounded-lg bg-wash px-2.5 py-1.5 font-mono text-xs/5"
          >
            {payload.split("\n").map((line, index) => (
              <p key={index} className="min-h-5 whitespace-break-spaces">
                <Plain text={line} />
              </p>
            ))}
          </div>
        )}
      </div>
    </div>
  );
}

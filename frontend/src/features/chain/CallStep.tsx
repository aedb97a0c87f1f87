import { Check, CircleDashed, CircleSlash, CircleX } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Call, CallFinished, Outcome } from "@/bridge";
import { t } from "@/i18n";
import { formatDuration } from "@/i18n/format";
import { Badge, type Tone } from "@/ui/Badge";
import { Disclosure } from "@/ui/Disclosure";
import { Findings } from "@/ui/Findings";
import { Plain } from "@/ui/Plain";
import { PreviewView } from "@/ui/preview";
import { StepRow } from "./StepRow";
import { Title, Verbatim } from "./Verbatim";

const looks: Record<Outcome, { icon: ReactNode; tone: Tone }> = {
  done: { icon: <Check className="text-good" />, tone: "good" },
  repeated: { icon: <Check />, tone: "neutral" },
  declined: { icon: <CircleSlash />, tone: "neutral" },
  refused: { icon: <CircleSlash className="text-warn" />, tone: "warn" },
  unknown: { icon: <CircleDashed className="text-warn" />, tone: "warn" },
  failed: { icon: <CircleX className="text-bad" />, tone: "bad" },
};

export function CallStep({ call, finished }: { call: Call; finished?: CallFinished }) {
  const [open, setOpen] = useState(false);
  const look = finished && looks[finished.outcome];
  const summary = (
    <>
      <span className="truncate text-ink">
        <Plain text={titleOf(call, finished)} />
      </span>
      {finished && finished.outcome !== "done" && (
        <Badge tone={look?.tone}>{t.chain.outcomes[finished.outcome]}</Badge>
      )}
      {finished?.outcome === "done" && (
        <span className="text-xs whitespace-nowrap">{formatDuration(finished.millis)}</span>
      )}
    </>
  );
  return (
    <StepRow icon={look?.icon ?? <CircleDashed />}>
      <Disclosure summary={summary} open={open} onOpenChange={setOpen}>
        <Details call={call} finished={finished} />
      </Disclosure>
      {!open && (finished?.outcome === "failed" || finished?.outcome === "refused") && (
        <p className="line-clamp-2 text-sm text-muted wrap-anywhere">
          <Plain text={finished.reason ?? finished.result.replace(/^Error: /, "")} multiline />
        </p>
      )}
    </StepRow>
  );
}

/** Of a call that was stopped before it had effects, the host knows only the name. */
function titleOf({ name }: Call, finished?: CallFinished): string {
  const summary = finished?.summary ?? "";
  const nameOnly = summary === "" || (finished?.outcome !== "done" && summary.endsWith(` ${name}`));
  return nameOnly ? (t.chain.capabilities.get(name) ?? (summary || name)) : summary;
}

function Details({ call, finished }: { call: Call; finished?: CallFinished }) {
  return (
    <div className="mt-2 space-y-3 rounded-xl border p-3">
      {finished?.reason && (
        <p className="text-ink">
          <Plain text={finished.reason} multiline />
        </p>
      )}
      {finished?.preview && (
        <PreviewView
          preview={finished.preview}
          label={t.chain.result}
          className="max-h-96 rounded-lg border"
        />
      )}
      <Verbatim title={t.chain.arguments} text={`${call.name} ${call.arguments}`} />
      {finished && (
        <>
          <Verbatim title={finished.preview ? t.preview.told : t.chain.result} text={finished.result} />
          <div>
            <Title text={t.chain.verdicts} />
            <Findings
              label={t.chain.verdicts}
              findings={finished.verdicts.map(({ layer, result, reason }) => ({
                name: t.chain.layers[layer],
                result,
                detail: reason,
              }))}
            />
          </div>
        </>
      )}
    </div>
  );
}

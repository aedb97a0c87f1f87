import { Check, CircleDashed, CircleSlash, CircleX } from "lucide-react";
import { memo, useMemo, useState, type ReactNode } from "react";
import type { Call, CallFinished, Outcome } from "@/bridge";
import { t, useLanguage } from "@/i18n";
import { formatDuration } from "@/i18n/format";
import type { Passage } from "@/state/output";
import { Badge, type Tone } from "@/ui/Badge";
import { Listing } from "@/ui/command/Listing";
import { CopyButton } from "@/ui/CopyButton";
import { Disclosure } from "@/ui/Disclosure";
import { Findings } from "@/ui/Findings";
import { Plain } from "@/ui/Plain";
import { PreviewView } from "@/ui/preview";
import { codeOf, type Code } from "./code";
import { StepRow } from "./StepRow";
import { Terminal } from "./Terminal";
import { Title, Verbatim } from "./Verbatim";

const looks: Record<Outcome, { icon: ReactNode; tone: Tone }> = {
  done: { icon: <Check className="text-good" />, tone: "good" },
  repeated: { icon: <Check />, tone: "neutral" },
  declined: { icon: <CircleSlash />, tone: "neutral" },
  refused: { icon: <CircleSlash className="text-warn" />, tone: "warn" },
  unknown: { icon: <CircleDashed className="text-warn" />, tone: "warn" },
  failed: { icon: <CircleX className="text-bad" />, tone: "bad" },
};

/** This many characters of its code name a call that is under way. */
const codeInTitle = 200;

interface Props {
  call: Call;
  /** What it has printed so far. */
  output?: Passage[];
  finished?: CallFinished;
  /** Whether the whole task has ended. */
  ended: boolean;
}

export const CallStep = memo(function CallStep({ call, output, finished, ended }: Props) {
  useLanguage();
  const code = useMemo(() => codeOf(call), [call]);
  const terminal = finished?.preview?.kind === "terminal" ? finished.preview : undefined;
  const printed = terminal ? [{ skipped: 0, text: terminal.output ?? "" }] : output;
  const [open, setOpen] = useState(false);
  const look = finished && looks[finished.outcome];
  const summary = (
    <>
      <span className="truncate text-ink">
        <Plain text={titleOf(call, finished)} />
        {code && !finished && (
          <code className="ml-2 font-mono text-xs text-muted">
            <Plain text={code.text.slice(0, codeInTitle)} multiline />
          </code>
        )}
      </span>
      {finished && finished.outcome !== "done" && (
        <Badge tone={look?.tone}>{t.chain.outcomes[finished.outcome]}</Badge>
      )}
      {finished?.by_routine && <Badge tone="accent">{t.routines.approved}</Badge>}
      {finished?.outcome === "done" && (
        <span className="text-xs whitespace-nowrap">{formatDuration(finished.millis)}</span>
      )}
    </>
  );
  return (
    <StepRow icon={look?.icon ?? <CircleDashed />}>
      <Disclosure summary={summary} open={open} onOpenChange={setOpen}>
        <Details call={call} code={code} finished={finished} />
      </Disclosure>
      {!open && !terminal && (finished?.outcome === "failed" || finished?.outcome === "refused") && (
        <p className="line-clamp-2 text-sm whitespace-pre-line text-muted wrap-anywhere">
          <Plain text={finished.reason ?? finished.result.replace(/^Error: /, "")} multiline />
        </p>
      )}
      {printed && (
        <Terminal
          output={printed}
          running={!finished && !ended}
          ending={terminal?.summary}
          notes={terminal?.notes}
        />
      )}
    </StepRow>
  );
});

/** Of a call that was stopped before it had effects, the host knows only the name. */
function titleOf({ name }: Call, finished?: CallFinished): string {
  const summary = finished?.summary ?? "";
  const nameOnly = summary === "" || (finished?.outcome !== "done" && summary.endsWith(` ${name}`));
  return nameOnly ? (t.chain.capabilities.get(name) ?? (summary || name)) : summary;
}

function Details({ call, code, finished }: { call: Call; code?: Code; finished?: CallFinished }) {
  // A terminal is shown beside these, and says how the call ended.
  const printed = finished?.preview?.kind === "terminal";
  return (
    <div className="mt-2 space-y-3 rounded-xl border p-3">
      {finished?.reason && !printed && (
        <p className="text-ink">
          <Plain text={finished.reason} multiline />
        </p>
      )}
      {finished?.preview && !printed && (
        <PreviewView
          preview={finished.preview}
          label={t.chain.result}
          className="max-h-96 rounded-lg border"
        />
      )}
      {code && <CodeArgument code={code} />}
      <Verbatim title={t.chain.arguments} text={`${call.name} ${code?.others ?? call.arguments}`} />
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

function CodeArgument({ code: { text, language } }: { code: Code }) {
  return (
    <div>
      <div className="-mt-1.5 flex items-end justify-between">
        <Title text={t.command.code} />
        <CopyButton text={text} label={t.command.copyCode} />
      </div>
      <div
        role="group"
        aria-label={t.command.code}
        tabIndex={0}
        className="max-h-72 overflow-y-auto rounded-lg"
      >
        <Listing language={language} text={text} />
      </div>
    </div>
  );
}

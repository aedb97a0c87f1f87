import clsx from "clsx";
import { ArrowRight, Folder } from "lucide-react";
import type { ReactNode } from "react";
import type { Effect, EffectKind } from "@/bridge";
import { t } from "@/i18n";
import { formatSize } from "@/i18n/format";
import { Badge, type Tone } from "@/ui/Badge";
import { EffectIcon, EffectText } from "@/ui/EffectText";
import { baseName } from "@/ui/path";
import { PathText } from "@/ui/PathText";
import { isRename, willDo } from "@/ui/verbs";
import type { Branch } from "./tree";
import { Warnings } from "./Warnings";

const tones: Record<EffectKind, Tone> = {
  create: "good",
  move: "accent",
  replace: "warn",
  trash: "bad",
  read: "neutral",
  persist: "neutral",
  notify: "neutral",
  run: "accent",
  send: "warn",
};

/** Deeper branches are indented no further, which leaves their names room. */
const maxIndent = 6;

interface ColumnsProps {
  tick: ReactNode;
  kind?: ReactNode;
  /** Without it, the tree takes its room. */
  before?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** The columns that a card's heading and rows share. In a narrow card, the tree goes below what was before. */
export function Columns({ tick, kind, before, className, children }: ColumnsProps) {
  return (
    <div className={clsx("flex items-start gap-2.5 px-4 py-1 text-sm", className)}>
      {tick !== false && <div className="flex w-4 shrink-0 pt-0.5">{tick}</div>}
      <div className="flex w-22 shrink-0 whitespace-nowrap">{kind}</div>
      <div className="min-w-0 flex-1 items-start gap-2.5 @xl:flex">
        {before !== undefined && (
          <div className="flex shrink-0 gap-2 @xl:w-[44%] @xl:justify-between">{before}</div>
        )}
        <div className="min-w-0 flex-1">{children}</div>
      </div>
    </div>
  );
}

interface Props {
  branch: Branch;
  effect: Effect | undefined;
  /** False when the card has no ticks at all. */
  tick: ReactNode;
  skipped: boolean;
  showBefore: boolean;
  /** The controls for the effect's diff and preview. */
  extra: ReactNode;
}

export function BranchRow({ branch, effect, tick, skipped, showBefore, extra }: Props) {
  const inTree = branch.name !== "";
  return (
    <Columns
      tick={tick}
      kind={
        effect ? (
          <Badge tone={skipped ? "neutral" : tones[effect.kind]}>{willDo(effect)}</Badge>
        ) : (
          <span className="text-xs/5 text-muted">{t.card.changes(branch.covers.length)}</span>
        )
      }
      before={showBefore && inTree ? effect ? <Before effect={effect} /> : null : undefined}
      className={clsx(skipped && "*:not-first:opacity-50")}
    >
      <div className="flex gap-2" style={{ paddingLeft: Math.min(branch.depth, maxIndent) * 16 }}>
        {effect ? <EffectIcon effect={effect} /> : <Folder className="mt-0.5 text-muted" />}
        <div className="min-w-0 flex-1 whitespace-pre-wrap wrap-anywhere">
          <span className={clsx(!effect && "text-muted", effect?.kind === "trash" && "line-through")}>
            {effect && !inTree ? <EffectText effect={effect} /> : <PathText path={branch.name} />}
          </span>
          <Warnings warnings={effect?.warnings} />
        </div>
        {extra || (effect && <span className="shrink-0 text-xs/5 text-muted">{measure(effect)}</span>)}
      </div>
    </Columns>
  );
}

const measure = ({ files, size }: Effect) =>
  [files && t.effects.files(files), size && formatSize(size)].filter(Boolean).join(" · ");

function Before({ effect }: { effect: Effect }) {
  const { kind, path = "", from, restored } = effect;
  // Without columns, only a move or a copy needs a line for where it comes from.
  const aside = kind !== "move" && !from && "@max-xl:hidden";
  return (
    <>
      <span className={clsx("min-w-0", aside)}>
        {from && <span className="text-muted">{t.effects.copyOf} </span>}
        {kind === "create" && !from ? (
          <span className="text-muted">{restored ? t.card.inVault : t.card.absent}</span>
        ) : (
          <PathText path={isRename(effect) ? baseName(path) : (from ?? path)} />
        )}
      </span>
      <ArrowRight className={clsx("mt-0.75 size-3.5 text-muted", aside)} />
    </>
  );
}

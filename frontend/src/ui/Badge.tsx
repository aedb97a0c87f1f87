import clsx from "clsx";
import type { ReactNode } from "react";

const tones = {
  neutral: "bg-wash text-muted",
  accent: "bg-accent/10 text-accent",
  good: "bg-good/10 text-good",
  warn: "bg-warn/10 text-warn",
  bad: "bg-bad/10 text-bad",
};

export type Tone = keyof typeof tones;

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span
      className={clsx("h-5 shrink-0 rounded-md px-1.5 text-xs/5 font-medium whitespace-nowrap", tones[tone])}
    >
      {children}
    </span>
  );
}

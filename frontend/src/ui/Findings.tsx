import { CircleCheck, CircleDashed, CirclePause, CircleX } from "lucide-react";
import type { Result } from "@/bridge";
import { t } from "@/i18n";
import { Plain } from "./Plain";

const marks = {
  passed: { Icon: CircleCheck, colour: "text-good" },
  failed: { Icon: CircleX, colour: "text-bad" },
  skipped: { Icon: CircleDashed, colour: "text-muted" },
  held: { Icon: CirclePause, colour: "text-warn" },
};

interface Finding {
  name: string;
  result: Result;
  detail: string;
}

/** Lists checks or verdicts. Results differ by shape and by word, not by colour alone. */
export function Findings({ label, findings }: { label: string; findings: Finding[] }) {
  return (
    <ul aria-label={label} className="grid grid-cols-[auto_auto_auto_1fr] gap-x-2.5 gap-y-1 text-sm">
      {findings.map(({ name, result, detail }) => {
        const { Icon, colour } = marks[result];
        return (
          <li key={name} className="col-span-full grid grid-cols-subgrid">
            <Icon className={`mt-0.5 ${colour}`} />
            <span className={result === "skipped" ? "text-muted" : undefined}>{name}</span>
            <span className={colour}>{t.results[result]}</span>
            <span className="text-muted wrap-anywhere">
              <Plain text={detail} multiline />
            </span>
          </li>
        );
      })}
    </ul>
  );
}

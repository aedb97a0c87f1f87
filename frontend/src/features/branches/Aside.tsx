import { GitBranch } from "lucide-react";
import { use } from "react";
import type { Leftover } from "@/bridge";
import { t } from "@/i18n";
import { reverse } from "@/state/actions";
import { showVersion } from "@/state/branches";
import { attempt } from "@/state/store";
import { Button } from "@/ui/Button";
import { Disclosure } from "@/ui/Disclosure";
import { Note } from "@/ui/Note";
import { Refusal, ReversalButtons } from "@/ui/Reversal";
import { useReversal } from "@/ui/useReversal";
import { LeftoverText } from "./LeftoverText";
import { OutlineContext, useLocked } from "./outline";

/** Tells, at the end of the thread, of what it does not show: later messages, and the work of other versions. */
export function Aside({ conversation }: { conversation: string }) {
  const { later, leftovers = [] } = use(OutlineContext) ?? {};
  const locked = useLocked();
  if (locked || (!later && leftovers.length === 0)) return null;
  const summary = (
    <>
      <GitBranch className="text-warn" />
      {t.branches.leftovers}
    </>
  );
  return (
    <div className="-mt-4 space-y-3">
      {later && (
        <Note
          tone="info"
          text={t.checkpoints.returned}
          action={
            <Button
              size="small"
              className="text-ink"
              onClick={() => attempt(showVersion(conversation, { task: later }))}
            >
              {t.checkpoints.showLater}
            </Button>
          }
        />
      )}
      {leftovers.length > 0 && (
        <Disclosure summary={summary}>
          <ul aria-label={t.branches.leftovers} className="mt-2 divide-y rounded-xl border bg-raised">
            {leftovers.map((leftover) => (
              <Row key={leftover.task} leftover={leftover} />
            ))}
          </ul>
        </Disclosure>
      )}
    </div>
  );
}

function Row({ leftover }: { leftover: Leftover }) {
  const control = useReversal("applied", (how) => reverse(leftover.task, how));
  return (
    <li>
      <div className="flex items-center gap-3 px-4 py-2.5">
        <LeftoverText leftover={leftover} />
        {leftover.undoable && <ReversalButtons {...control} />}
      </div>
      <Refusal {...control} />
    </li>
  );
}

import { FolderInput, Undo2 } from "lucide-react";
import { useState } from "react";
import { host, type Data } from "@/bridge";
import { t } from "@/i18n";
import { revise } from "@/state/store";
import { Button } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { useAction } from "@/ui/useAction";
import { Confirmation } from "./Confirmation";
import { Transfer } from "./Transfer";

/** Moves the data folder, once the user has seen where it would go. */
export function Relocation({ data: { fixed, moved } }: { data: Data }) {
  const action = useAction();
  const [proposal, setProposal] = useState<{ chosen: string; destination: string }>();
  const [stage, setStage] = useState<"moving" | "moved">();
  if (fixed) return <p className="text-xs text-muted">{t.data.fixed[fixed]}</p>;

  function run(work: () => Promise<void>) {
    if (action.busy) return;
    setStage(undefined);
    action.run(work);
  }
  async function propose(chosen: string) {
    setProposal({ chosen, destination: await host().DataDestination(chosen) });
  }
  async function pick() {
    const chosen = await host().PickFolder();
    if (chosen) await propose(chosen);
  }
  async function move(chosen: string) {
    setProposal(undefined);
    setStage("moving");
    const done = await host()
      .MoveData(chosen)
      .finally(() => setStage(undefined));
    if (done) setStage("moved");
    revise();
  }

  return (
    <>
      <div className="flex gap-2">
        <Button icon={FolderInput} onClick={() => run(pick)}>
          {t.data.move}
        </Button>
        {moved && (
          <Button icon={Undo2} onClick={() => run(() => propose(""))}>
            {t.data.moveBack}
          </Button>
        )}
      </div>
      <Note tone="bad" text={action.error} />
      <Note tone="good" text={stage === "moved" ? t.data.moved : undefined} />
      {proposal && (
        <Confirmation
          words={t.data.moveQuestion}
          path={proposal.destination}
          onConfirm={() => run(() => move(proposal.chosen))}
          onClose={() => setProposal(undefined)}
        />
      )}
      {stage === "moving" && <Transfer title={t.data.moving} />}
    </>
  );
}

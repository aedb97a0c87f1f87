import { Undo2 } from "lucide-react";
import { useState } from "react";
import { host, type WikiChange } from "@/bridge";
import { t } from "@/i18n";
import { reverse } from "@/state/actions";
import { revise } from "@/state/store";
import { setWikiDraft, showWiki, useWiki } from "@/state/wiki";
import { Button } from "@/ui/Button";
import { singleClick } from "@/ui/click";
import { Note } from "@/ui/Note";
import { wikiRoot } from "@/ui/path";
import { useAction } from "@/ui/useAction";
import { parentOf } from "./address";
import { Contents } from "./Contents";
import { Editor } from "./Editor";
import { Place } from "./Place";

/** The user's latest change, which is on offer to be undone for as long as the place that it led to is shown. */
interface Deed {
  task?: string;
  sentence: string;
  ledTo: string;
  undoLeadsTo: string;
}

/** The wiki: its contents, one page or folder, or the page that is being written. */
export function Wiki() {
  const { address, draft } = useWiki();
  const [deed, setDeed] = useState<Deed>();
  const action = useAction();

  function did(next: Deed) {
    setDeed(next);
    setWikiDraft(undefined);
    showWiki(next.ledTo);
    revise();
  }

  function onSaved({ address: page, task }: WikiChange) {
    did({ task, sentence: t.wiki.saved(page), ledTo: page, undoLeadsTo: draft?.version ? page : wikiRoot });
  }

  async function remove(target: string) {
    const { task } = await host().DeleteFromWiki(target);
    did({ task, sentence: t.wiki.deleted(target), ledTo: parentOf(target), undoLeadsTo: target });
  }

  async function undo(task: string, leadsTo: string) {
    await reverse(task, "Undo");
    setDeed(undefined);
    showWiki(leadsTo);
  }

  if (draft) return <Editor draft={draft} onSaved={onSaved} />;
  if (deed && deed.ledTo !== address) setDeed(undefined);
  const task = deed?.task;
  return (
    <>
      {task && (
        <Note
          tone="good"
          text={deed.sentence}
          action={
            <Button
              size="small"
              icon={Undo2}
              busy={action.busy}
              className="text-ink"
              onClick={singleClick(() => action.run(() => undo(task, deed.undoLeadsTo)))}
            >
              {t.reversal.Undo.label}
            </Button>
          }
        />
      )}
      <Note tone="bad" text={action.error} />
      {address === wikiRoot ? (
        <Contents folder={wikiRoot} />
      ) : (
        <Place key={address} address={address} onDelete={(target) => action.run(() => remove(target))} />
      )}
    </>
  );
}

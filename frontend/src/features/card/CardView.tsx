import { Hand } from "lucide-react";
import { Fragment, useEffect, useState } from "react";
import type { Card, Decision } from "@/bridge";
import { t } from "@/i18n";
import { formatNamed } from "@/i18n/format";
import { decide } from "@/state/actions";
import { Note } from "@/ui/Note";
import { PathText } from "@/ui/PathText";
import { Plain } from "@/ui/Plain";
import { useAction } from "@/ui/useAction";
import { Answers } from "./Answers";
import { Cautions } from "./Cautions";
import { chime } from "./chime";
import { Grants } from "./Grants";
import { Heading } from "./Heading";
import { Rows } from "./Rows";
import { useDeadline, useInView } from "./useDeadline";

interface Props {
  card: Card;
  /** How many cards are behind this one. */
  waiting: number;
  onAnswered: () => void;
}

/** A card. It never takes the focus, and it leaves only when the host takes it off the desk. */
export function CardView({ card: latest, waiting, onAnswered }: Props) {
  // A card never changes, but every look at the desk brings a new copy of it.
  const [card] = useState(latest);
  const inView = useInView();
  const { expires, touch } = useDeadline(card.id, inView);
  const [skipped, setSkipped] = useState(new Set<number>());
  const [decision, setDecision] = useState<Decision>();
  const deciding = useAction();

  function answer(decision: Decision, note?: string) {
    const approves = decision !== "reject" && decision !== "request_changes";
    const skip = approves && skipped.size > 0 ? [...skipped].sort((a, b) => a - b) : undefined;
    setDecision(decision);
    deciding.run(() => decide({ card: card.id, decision, note, skip }).then(onAnswered));
  }

  // The browser's window may lie over this one.
  const browses = card.effects.some(({ send }) => send?.channel === "browser");
  useEffect(() => {
    if (browses && !document.hasFocus()) chime();
  }, [browses]);

  // The host's warnings already say of a send that it cannot be taken back.
  const unsaid = !card.undoable && !card.effects.every(({ send }) => send);
  const warnings = [...(card.warnings ?? []), ...(unsaid ? [t.card.permanent] : [])];
  return (
    <section
      aria-label={t.card.label}
      onPointerDown={touch}
      onWheel={touch}
      onKeyDown={touch}
      className="flex min-h-0 animate-rise flex-col overflow-y-auto rounded-2xl border border-accent/45 bg-raised shadow-float"
    >
      <div className="shrink-0 space-y-1.5 px-4 pt-3 pb-3">
        <Heading
          icon={Hand}
          label={t.card.label}
          colour="text-accent"
          conversation={card.conversation}
          waiting={waiting}
          expires={expires}
          countdown={t.card.expires}
        />
        <p role="alert" className="text-lg/6 font-medium wrap-anywhere">
          <Plain text={card.summary} />
        </p>
        {card.quote && (
          <p className="line-clamp-2 text-sm text-muted wrap-anywhere">
            {formatNamed(t.card.quote, "")}
            <q className="italic [&:lang(zh)]:not-italic">
              <Plain text={card.quote} multiline />
            </q>
          </p>
        )}
        {card.notes && <Remarks notes={card.notes} />}
        <Cautions effects={card.effects} warnings={warnings} />
      </div>
      <Rows effects={card.effects} skipped={skipped} onSkip={setSkipped} />
      <div className="shrink-0 space-y-2 px-4 py-2.5">
        {card.grants && <Grants grants={card.grants} tickable={card.effects.length > 1} />}
        <Note tone="bad" text={deciding.error} />
        <Answers
          card={card}
          ticked={card.effects.length - skipped.size}
          inView={inView}
          sending={deciding.busy ? decision : undefined}
          onAnswer={answer}
        />
        <Reach
          lead={
            card.effects.every(({ address }) => address) ? t.card.allowTaskWikiHint : t.card.allowTaskHint
          }
          folders={card.task_folders ?? []}
        />
        <Reach lead={t.card.allowFolderHint} folders={card.folder ? [card.folder] : []} />
        {card.tools && (
          <p className="text-xs text-muted wrap-anywhere">
            <Plain text={t.card.allowToolHint(card.tools)} />
          </p>
        )}
      </div>
    </section>
  );
}

/** What is only good to know. A long list scrolls, so that it leaves the rows their room. */
function Remarks({ notes }: { notes: string[] }) {
  return (
    <ul
      aria-label={t.card.notes}
      tabIndex={0}
      className="max-h-[14vh] overflow-y-auto rounded-sm text-sm text-muted wrap-anywhere"
    >
      {notes.map((note) => (
        <li key={note}>
          <Plain text={note} />
        </li>
      ))}
    </ul>
  );
}

/** Says how far a standing allowance would reach. */
function Reach({ lead, folders }: { lead: string; folders: string[] }) {
  if (folders.length === 0) return null;
  return (
    <p className="max-h-12 overflow-y-auto text-right text-xs text-muted">
      {lead}
      {folders.map((folder, index) => (
        <Fragment key={folder}>
          {index > 0 ? ", " : " "}
          <PathText path={folder} />
        </Fragment>
      ))}
    </p>
  );
}

import { MessageSquare, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Fact, Statement } from "@/bridge";
import { t } from "@/i18n";
import { formatDay } from "@/i18n/format";
import { openConversation } from "@/state/actions";
import { Button, IconButton } from "@/ui/Button";
import { Disclosure } from "@/ui/Disclosure";
import { Plain } from "@/ui/Plain";
import { reveal } from "@/ui/reveal";

const pageSize = 50;

interface Props {
  facts: Fact[];
  onEdit: (fact: Fact) => void;
  onDelete: (fact: Fact) => void;
}

export function FactList({ facts, onEdit, onDelete }: Props) {
  const [shown, setShown] = useState(pageSize);
  return (
    <>
      <ul aria-label={t.memory.facts} className="divide-y rounded-xl border bg-raised">
        {facts.slice(0, shown).map((fact) => (
          <li key={fact.id} className="flex items-start gap-0.5 py-2.5 pr-2.5 pl-4">
            <div className="min-w-0 flex-1 space-y-1">
              <Said statement={fact} />
              {fact.earlier && (
                <Disclosure summary={t.memory.earlier(fact.earlier.length)}>
                  <div className="mt-1.5 space-y-2 border-l-2 pl-3 text-sm text-muted">
                    {fact.earlier.map((statement, index) => (
                      <Said key={index} statement={statement} />
                    ))}
                  </div>
                </Disclosure>
              )}
            </div>
            {!fact.forgotten && (
              <IconButton
                icon={Pencil}
                label={t.memory.editNamed(reveal(fact.text))}
                onClick={() => onEdit(fact)}
              />
            )}
            <IconButton
              icon={Trash2}
              label={t.memory.deleteNamed(reveal(fact.text))}
              onClick={() => onDelete(fact)}
            />
          </li>
        ))}
      </ul>
      {facts.length > shown && (
        <Button className="self-center" onClick={() => setShown(shown + pageSize)}>
          {t.memory.more}
        </Button>
      )}
    </>
  );
}

/** One version of a fact, with its date and its source. */
function Said({ statement: { text, at, origin, quote, conversation, title } }: { statement: Statement }) {
  return (
    <div className="wrap-anywhere">
      <p>
        <Plain text={text} />
      </p>
      <p className="text-xs/5 text-muted">
        <time dateTime={at}>{formatDay(new Date(at))}</time>
        {" · "}
        {t.memory.origins[origin]}
        {quote && <Plain text={` ${t.memory.quote(quote)}`} />}
      </p>
      {title && (
        <button
          type="button"
          aria-label={t.memory.openNamed(reveal(title))}
          onClick={() => openConversation(conversation)}
          className="flex max-w-full items-center gap-1.5 rounded-sm text-xs/6 text-muted transition hover:text-ink"
        >
          <MessageSquare className="size-3.5" />
          <span className="truncate">
            <Plain text={title} />
          </span>
        </button>
      )}
    </div>
  );
}

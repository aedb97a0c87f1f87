import { MessageSquare, MessageSquareText, Search as Lens, User } from "lucide-react";
import { Dialog } from "radix-ui";
import { useCallback, useEffect, useId, useRef, useState, type KeyboardEvent } from "react";
import { host, type Conversation, type Hit, type Span } from "@/bridge";
import { t } from "@/i18n";
import { formatDay } from "@/i18n/format";
import { openConversation } from "@/state/actions";
import { closeDialog } from "@/state/dialog";
import { focusComposer } from "@/state/focus";
import { isListed } from "@/state/routines";
import { useStore } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { sends, stepOf } from "@/ui/keys";
import { Note } from "@/ui/Note";
import { unmarked } from "@/ui/unmarked";
import { useSettled } from "@/ui/useSettled";

/** So many of the latest conversations are offered before anything is typed. */
const recent = 8;

const icons = { title: MessageSquare, request: User, answer: MessageSquareText };

const asHit = ({ id, title, updated }: Conversation): Hit => ({
  conversation: id,
  title,
  at: updated,
  part: "title",
  snippet: [{ text: title }],
});

/** Returns the hits of the latest search that has an answer, and whether that is not yet the one for text. */
function useHits(text: string) {
  const conversations = useStore((store) => store.conversations).filter((one) => isListed(one, undefined));
  const settled = useSettled(text);
  const { value, error } = useFetched(
    useCallback(async () => ({ of: settled, hits: settled ? await host().Search(settled) : [] }), [settled]),
  );
  const hits = text && value?.of ? value.hits : conversations.slice(0, recent).map(asHit);
  return { hits, error, stale: text !== "" && text !== value?.of };
}

/** Searches the titles, requests and answers of all conversations. */
export function Search() {
  const [opener] = useState(document.activeElement);
  const [typed, setTyped] = useState("");
  const [pointed, setPointed] = useState(0);
  const text = typed.trim();
  const { hits, error, stale } = useHits(text);
  const active = Math.min(pointed, hits.length - 1);
  const listId = useId();
  const left = useRef(false);

  const open = ({ conversation, task, part, snippet }: Hit) => {
    const words = snippet.filter(({ found }) => found).map(({ text }) => text);
    left.current = true;
    closeDialog();
    openConversation(conversation, task ? { task, part, words } : undefined);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const move = stepOf(event);
    if (hits.length === 0) return;
    if (move) setPointed((active + move + hits.length) % hits.length);
    else if (sends(event) && !stale && hits[active]) open(hits[active]);
    else return;
    event.preventDefault();
  };
  return (
    <Dialog.Root open onOpenChange={closeDialog}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-30 flex items-start justify-center bg-scrim p-6 pt-[12vh]">
          <Dialog.Content
            aria-describedby={undefined}
            onCloseAutoFocus={() =>
              left.current ? focusComposer() : opener instanceof HTMLElement && opener.focus()
            }
            className="flex max-h-[min(34rem,100%)] w-full max-w-2xl animate-rise flex-col overflow-hidden rounded-2xl border bg-paper shadow-float outline-none"
          >
            <Dialog.Title className="sr-only">{t.search.title}</Dialog.Title>
            <div className="flex h-13 shrink-0 items-center gap-3 border-b px-4.5">
              <Lens className="text-muted" />
              <input
                role="combobox"
                aria-label={t.search.title}
                aria-expanded={hits.length > 0}
                aria-controls={listId}
                aria-activedescendant={active < 0 ? undefined : `${listId}-${active}`}
                placeholder={t.search.placeholder}
                spellCheck={false}
                value={typed}
                onChange={({ target }) => {
                  setTyped(target.value);
                  setPointed(0);
                }}
                onKeyDown={onKeyDown}
                className="min-w-0 flex-1 text-lg outline-none"
              />
            </div>
            <Note tone="bad" text={stale ? error : undefined} className="m-2" />
            <ul
              id={listId}
              role="listbox"
              aria-label={text ? t.search.hits : t.search.recent}
              aria-busy={stale}
              tabIndex={0}
              onKeyDown={onKeyDown}
              className="scroll-py-2 overflow-y-auto p-2 -outline-offset-2 empty:hidden"
            >
              {hits.map((hit, index) => (
                <Row
                  key={[hit.conversation, hit.task, hit.part].join()}
                  id={`${listId}-${index}`}
                  hit={hit}
                  active={index === active}
                  onPoint={() => setPointed(index)}
                  onOpen={() => open(hit)}
                />
              ))}
            </ul>
            <p role="status" className="px-6 text-center text-sm text-muted not-empty:py-10">
              {hits.length === 0 && (text ? t.search.none : t.sidebar.empty)}
            </p>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

interface RowProps {
  id: string;
  hit: Hit;
  active: boolean;
  onPoint: () => void;
  onOpen: () => void;
}

function Row({ id, hit: { title, at, part, snippet }, active, onPoint, onOpen }: RowProps) {
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (active) row.current?.scrollIntoView({ block: "nearest" });
  }, [active]);
  const Icon = icons[part];
  return (
    <li
      ref={row}
      id={id}
      role="option"
      aria-selected={active}
      onMouseMove={onPoint}
      onClick={onOpen}
      className="flex cursor-pointer gap-3 rounded-lg px-2.5 py-2 text-sm aria-selected:bg-wash"
    >
      <Icon className="mt-0.5 text-muted" />
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{part === "title" ? <Snippet spans={snippet} /> : title}</p>
        {part !== "title" && (
          <p className="line-clamp-2 text-muted wrap-anywhere">
            <Snippet spans={part === "answer" ? snippet.map(asProse) : snippet} />
          </p>
        )}
      </div>
      <time dateTime={at} className="text-xs/5 whitespace-nowrap text-muted">
        {formatDay(new Date(at))}
      </time>
    </li>
  );
}

const asProse = (span: Span): Span => ({ ...span, text: unmarked(span.text) });

const Snippet = ({ spans }: { spans: Span[] }) =>
  spans.map(({ text, found }, index) =>
    found ? (
      <mark key={index} className="rounded-xs bg-found text-ink">
        {text}
      </mark>
    ) : (
      text
    ),
  );

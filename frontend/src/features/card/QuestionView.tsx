import { MessageCircleQuestion } from "lucide-react";
import { useEffect, useState, type KeyboardEvent } from "react";
import type { Card, Decision, Question } from "@/bridge";
import { t } from "@/i18n";
import { formatParagraph } from "@/i18n/format";
import { decide } from "@/state/actions";
import { Badge } from "@/ui/Badge";
import { Button } from "@/ui/Button";
import { singleClick } from "@/ui/click";
import { sends } from "@/ui/keys";
import { Link } from "@/ui/Link";
import { Note } from "@/ui/Note";
import { Plain } from "@/ui/Plain";
import { useAction } from "@/ui/useAction";
import { chime } from "./chime";
import { Heading } from "./Heading";
import { useArmed } from "./useArmed";
import { useDeadline, useInView } from "./useDeadline";

interface Props {
  card: Card;
  question: Question;
  waiting: number;
  onAnswered: () => void;
}

/** A question. Its words are the model's or a server's, so it is framed as such and has none of a card's colours. */
export function QuestionView({ card, question, waiting, onAnswered }: Props) {
  const inView = useInView();
  const { expires, touch } = useDeadline(card.id, inView);
  const deciding = useAction();
  const idle = useArmed(inView) && !deciding.busy;
  const [own, setOwn] = useState("");
  useEffect(chime, []);
  const { server, link, closed } = question;
  const label = server ? t.question.serverAsks(server) : t.question.label;

  const answer = (decision: Decision, note?: string) =>
    deciding.run(() => decide({ card: card.id, decision, note }).then(onAnswered));
  const press = (decision: Decision, note?: string) => ({
    disabled: !idle || note === "",
    onClick: singleClick(() => answer(decision, note)),
  });
  const onKeyDown = (event: KeyboardEvent) => {
    if (sends(event) && idle && own.trim()) answer("answer", own.trim());
  };

  return (
    <section
      aria-label={label}
      onPointerDown={touch}
      onKeyDown={touch}
      className="min-h-0 animate-rise space-y-2.5 overflow-y-auto rounded-2xl border border-dashed border-edge bg-raised px-4 py-3 shadow-float"
    >
      <Heading
        icon={MessageCircleQuestion}
        label={label}
        colour="text-muted"
        conversation={card.conversation}
        waiting={waiting}
        expires={expires}
        countdown={question.recommended ? t.question.takes : t.card.expires}
      />
      <p role="alert" className="text-lg/6 whitespace-pre-wrap wrap-anywhere">
        <Plain text={question.text} multiline />
      </p>
      {link && (
        <p className="font-mono text-sm break-all">
          <Link href={link}>
            <Plain text={link} />
          </Link>
        </p>
      )}
      <Note tone="warn" text={formatParagraph(card.warnings)} />
      <div className="grid gap-1.5 empty:hidden">
        {question.options?.map((option) => (
          <button
            key={option}
            type="button"
            className="flex items-center justify-between gap-3 rounded-lg border px-3 py-1.5 text-left wrap-anywhere transition enabled:hover:bg-sunken disabled:opacity-50"
            {...press("answer", option)}
          >
            <span>
              <Plain text={option} />
            </span>
            {option === question.recommended && <Badge>{t.question.recommended}</Badge>}
          </button>
        ))}
      </div>
      <div className="flex flex-wrap justify-end gap-2">
        {!closed && (
          <>
            <input
              aria-label={t.question.own}
              placeholder={t.question.own}
              value={own}
              onChange={(event) => setOwn(event.target.value)}
              onKeyDown={onKeyDown}
              className="h-8 min-w-40 flex-1 rounded-lg border border-edge px-3 -outline-offset-1"
            />
            <Button {...press("answer", own.trim())}>{t.question.send}</Button>
          </>
        )}
        <Button look="ghost" {...press("approve")}>
          {server ? t.question.decline : t.question.leave}
        </Button>
        <Button look="ghost" {...press("reject")}>
          {t.question.stop}
        </Button>
      </div>
      <Note tone="bad" text={deciding.error} />
      <p className="text-xs text-muted">{server ? t.question.serverCaution(server) : t.question.caution}</p>
    </section>
  );
}

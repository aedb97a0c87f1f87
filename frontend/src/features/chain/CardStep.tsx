import { Hand, MessageCircleQuestion } from "lucide-react";
import type { Card, CardDecided, Question } from "@/bridge";
import { t } from "@/i18n";
import { formatNamed } from "@/i18n/format";
import { Plain } from "@/ui/Plain";
import { StepRow } from "./StepRow";

function describe({ decision, by }: CardDecided): string {
  if (by === "mode") return decision === "reject" ? t.chain.rejectedByMode : t.chain.approvedByMode;
  return t.chain.decisions[decision];
}

export function CardStep({ card, decided }: { card: Card; decided: CardDecided }) {
  if (card.question) return <QuestionStep question={card.question} answer={decided.note} />;
  return (
    <StepRow icon={<Hand />}>
      <p className="text-sm wrap-anywhere">
        {describe(decided)}
        {decided.skip && ` (${t.chain.skipped(decided.skip.length)})`}
        <span className="text-muted">
          {" · "}
          <Plain text={decided.note || card.summary} multiline />
        </span>
      </p>
    </StepRow>
  );
}

function QuestionStep({ question, answer }: { question: Question; answer: string | undefined }) {
  const { server, text } = question;
  return (
    <StepRow icon={<MessageCircleQuestion />}>
      <p className="text-sm text-muted wrap-anywhere">
        <Plain text={server ? formatNamed(t.question.serverAsks(server), text) : text} multiline />
      </p>
      <p className="text-sm wrap-anywhere">
        <Plain
          text={answer ? formatNamed(t.chain.decisions.answer, answer) : t.question.unanswered}
          multiline
        />
      </p>
    </StepRow>
  );
}

import { useStore } from "@/state/store";
import { CardView } from "./CardView";

/** Shows the oldest card of the queue, whichever conversation it is from. */
export function CardDock({ onAnswered }: { onAnswered: () => void }) {
  const [card, ...waiting] = useStore((store) => store.desk.cards);
  // The key makes each card new elements, so that neither ticks nor the focus pass on to the next.
  return card && <CardView key={card.id} card={card} waiting={waiting.length} onAnswered={onAnswered} />;
}

import { ChevronRight, Repeat } from "lucide-react";
import { host, onDeskChanged, onRoutinesChanged, type Routine } from "@/bridge";
import { t } from "@/i18n";
import { formatMoment } from "@/i18n/format";
import { showRoutine, useShownRoutine } from "@/state/routines";
import { revise } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { useNews } from "@/state/useNews";
import { Empty, Page, type TitleRef } from "@/ui/Page";
import { Plain } from "@/ui/Plain";
import { Detail } from "./Detail";
import { Hindrance, RoutineBadge, When } from "./Status";

const fetchRoutines = () => host().Routines();

/** The routines, or the one that is open. */
export function Routines({ titleRef }: { titleRef: TitleRef }) {
  const news = useNews(onRoutinesChanged) + useNews(onDeskChanged); // a run waits for as long as its card does
  const { value: routines, error } = useFetched(fetchRoutines, news);
  const { id } = useShownRoutine();
  const shown = routines?.find((routine) => routine.id === id);
  if (shown) return <Detail key={id} routine={shown} news={news} error={error} titleRef={titleRef} />;
  return (
    <Page titleRef={titleRef} words={t.routines} error={error} onRetry={revise}>
      {routines?.length === 0 && (
        <Empty icon={Repeat} title={t.routines.empty}>
          {t.routines.emptyHint}
        </Empty>
      )}
      {routines && routines.length > 0 && (
        <ul aria-label={t.routines.title} className="space-y-3">
          {routines.map((routine) => (
            <Row key={routine.id} routine={routine} />
          ))}
        </ul>
      )}
    </Page>
  );
}

function Row({ routine }: { routine: Routine }) {
  const { id, name, last } = routine;
  return (
    <li className="relative space-y-1 rounded-xl border bg-raised py-3 pr-10 pl-4 text-sm transition hover:border-edge">
      <div className="flex items-center gap-2">
        <h2 className="min-w-0 text-base font-medium">
          <button
            type="button"
            onClick={() => showRoutine(id)}
            className="rounded-sm text-left wrap-anywhere after:absolute after:inset-0"
          >
            <Plain text={name} />
          </button>
        </h2>
        <RoutineBadge routine={routine} />
      </div>
      <When routine={routine} />
      <p className="line-clamp-2 text-muted wrap-anywhere">
        <Plain
          text={
            last
              ? t.routines.last(formatMoment(last.at), last.summary ?? t.routines.states[last.state])
              : t.routines.noRuns
          }
        />
      </p>
      <Hindrance routine={routine} />
      <ChevronRight className="absolute top-4 right-3.5 text-muted" />
    </li>
  );
}

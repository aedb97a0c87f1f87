import { t } from "@/i18n";
import { revise } from "@/state/store";
import { Button, Spinner } from "@/ui/Button";
import { Note } from "@/ui/Note";

/** Says why the host gave nothing, if it did not, and offers to ask again. */
export function Failure({ text }: { text: string | undefined }) {
  const retry = (
    <Button size="small" className="text-ink" onClick={revise}>
      {t.common.retry}
    </Button>
  );
  return <Note tone="bad" text={text} action={retry} className="mx-3 mb-3" />;
}

export function Loading() {
  return (
    <div role="status" aria-label={t.panel.loading} className="grid flex-1 place-items-center text-muted">
      <Spinner />
    </div>
  );
}

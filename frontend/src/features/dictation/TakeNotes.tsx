import { X } from "lucide-react";
import { t } from "@/i18n";
import { focusComposer } from "@/state/focus";
import { showSettings, useStore } from "@/state/store";
import { Button, IconButton, Spinner } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { discard, retry, useTakes, type Take } from "./takes";

/** What has become of the open conversation's recordings, until their words are in the composer. */
export function TakeNotes() {
  const current = useStore((store) => store.current);
  return useTakes()
    .filter(({ conversation }) => conversation === current)
    .map((take) => <TakeNote key={take.id} take={take} />);
}

function TakeNote({ take }: { take: Take }) {
  const { halt, wav } = take;
  const press = (action: (take: Take) => void) => () => {
    action(take);
    focusComposer();
  };
  const close = (
    <IconButton icon={X} label={wav ? t.voice.discard : t.common.close} onClick={press(discard)} />
  );
  if (!halt) {
    return (
      <div className="flex items-center gap-2 px-3 text-sm text-muted">
        <Spinner />
        <p role="status" className="flex-1">
          {t.voice.transcribing}
        </p>
        {close}
      </div>
    );
  }
  return (
    <div role="alert">
      <Note
        tone="warn"
        text={halt.message}
        action={
          <div className="flex shrink-0 items-center gap-1">
            {halt.cause === "server" && (
              <Button size="small" onClick={() => showSettings("voice")}>
                {t.voice.openSettings}
              </Button>
            )}
            {wav && (
              <Button size="small" onClick={press(retry)}>
                {halt.cause === "server" ? t.voice.retry : t.voice.transcribe}
              </Button>
            )}
            {close}
          </div>
        }
      />
    </div>
  );
}

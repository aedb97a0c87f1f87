import { CircleStop, Volume2, VolumeOff } from "lucide-react";
import { useRef } from "react";
import { t } from "@/i18n";
import { setReadAloud, stopSpeaking, useSpeech } from "@/state/speech";
import { useSetup } from "@/state/store";
import { Button, IconButton } from "@/ui/Button";

/** The switch for reading every answer and, while anything is being read, Stop. */
export function SpeechControls() {
  const on = useSetup().read_aloud ?? false;
  const reading = useSpeech((speech) => speech.reading !== undefined);
  const toggle = useRef<HTMLButtonElement>(null);
  const stop = () => {
    stopSpeaking();
    toggle.current?.focus(); // since Stop is about to go
  };
  return (
    <>
      {reading && (
        <Button size="small" icon={CircleStop} title={t.speech.stopHint} onClick={stop}>
          <span className="@max-2xl:sr-only">{t.speech.stop}</span>
        </Button>
      )}
      <IconButton
        ref={toggle}
        icon={on ? Volume2 : VolumeOff}
        label={t.speech.every}
        aria-pressed={on}
        className="aria-pressed:bg-accent/10 aria-pressed:text-accent"
        onClick={() => setReadAloud(!on)}
      />
    </>
  );
}

import { CircleStop, Volume2 } from "lucide-react";
import { t } from "@/i18n";
import { readAloud, stopSpeaking, useSpeech } from "@/state/speech";
import { IconButton } from "@/ui/Button";

/** Reads a task's answer aloud, or stops reading it. */
export function ReadButton({ task }: { task: string }) {
  const reading = useSpeech((speech) => speech.reading === task);
  return (
    <IconButton
      icon={reading ? CircleStop : Volume2}
      label={reading ? t.speech.stop : t.speech.read}
      onClick={() => (reading ? stopSpeaking() : readAloud(task))}
    />
  );
}

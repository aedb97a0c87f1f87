import { X } from "lucide-react";
import { t } from "@/i18n";
import { dismissSpeechNotice, useSpeech } from "@/state/speech";
import { showSettings } from "@/state/store";
import { Button, IconButton } from "@/ui/Button";
import { Note } from "@/ui/Note";

function openSettings(): void {
  dismissSpeechNotice();
  showSettings("voice");
}

/** Says why reading aloud has failed, or why it has another voice than the chosen one. */
export function SpeechNotice() {
  const noticed = useSpeech((speech) => speech.noticed);
  return (
    <Note
      tone={noticed?.failed ? "bad" : "info"}
      text={noticed?.notice}
      action={
        <>
          {noticed?.failed && (
            <Button size="small" onClick={openSettings}>
              {t.speech.settings}
            </Button>
          )}
          <IconButton icon={X} label={t.common.dismiss} onClick={dismissSpeechNotice} />
        </>
      }
    />
  );
}

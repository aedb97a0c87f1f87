import { useState } from "react";
import { host, type VoiceSetup } from "@/bridge";
import { t } from "@/i18n";
import { useFetched } from "@/state/useFetched";
import { Note } from "@/ui/Note";
import { DictationForm } from "./DictationForm";
import { Group } from "./Group";
import { ReadingAloud } from "./ReadingAloud";

const fetchSetup = () => host().VoiceSetup();

/** What transcribes the user's speech, and what reads answers aloud. */
export function VoicePage() {
  const { value, error } = useFetched(fetchSetup);
  const [changed, setChanged] = useState<VoiceSetup>();
  const setup = changed ?? value;
  return (
    <div className="space-y-7 pb-6">
      <Note tone="bad" text={error} />
      {setup && (
        <>
          <Group title={t.voice.dictation} lead={t.voice.dictationLead}>
            <DictationForm setup={setup} onChange={setChanged} />
          </Group>
          <ReadingAloud setup={setup} onChange={setChanged} />
        </>
      )}
    </div>
  );
}

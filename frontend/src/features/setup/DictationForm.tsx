import { useState } from "react";
import { host, type VoiceSetup } from "@/bridge";
import { t } from "@/i18n";
import { Button } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { useAction } from "@/ui/useAction";
import { AudioEndpointFields } from "./AudioEndpointFields";

export function DictationForm({
  setup,
  onChange,
}: {
  setup: VoiceSetup;
  onChange: (setup: VoiceSetup) => void;
}) {
  const [draft, setDraft] = useState(setup.dictation);
  const action = useAction();
  return (
    <form
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        action.run(() => host().SaveDictation(draft).then(onChange));
      }}
    >
      <AudioEndpointFields
        value={draft.endpoint}
        onChange={(endpoint) => setDraft({ ...draft, endpoint })}
        saved={setup.dictation.endpoint}
        host={setup.dictation_host}
      />
      <Note tone="bad" text={action.error} />
      <Button type="submit" look="primary" busy={action.busy}>
        {t.voice.save}
      </Button>
    </form>
  );
}

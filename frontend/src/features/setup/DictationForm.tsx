import { useState } from "react";
import { host, type DictationSettings, type VoiceSetup } from "@/bridge";
import { t } from "@/i18n";
import { Button } from "@/ui/Button";
import { Choice } from "@/ui/Choice";
import { Field } from "@/ui/Field";
import { Note } from "@/ui/Note";
import { useAction } from "@/ui/useAction";
import { AudioEndpointFields } from "./AudioEndpointFields";

const blank = { base_url: "", model: "" };

interface Props {
  setup: VoiceSetup;
  onChange: (setup: VoiceSetup) => void;
}

export function DictationForm({ setup, onChange }: Props) {
  const { dictation: saved, dictation_host: savedHost, dictation_presets: presets } = setup;
  const [draft, setDraft] = useState(saved);
  const [off, setOff] = useState(!savedHost);
  /** The latest test or save. It is shown for as long as the draft is the one that it was about. */
  const [tried, setTried] = useState<{ action: "test" | "save"; draft: DictationSettings }>();
  const { busy, error, run } = useAction();
  const preset = presets.find(({ endpoint }) => endpoint.base_url === draft.endpoint.base_url);
  const isSaved = draft.endpoint.base_url === saved.endpoint.base_url;
  const hasAddress = draft.endpoint.base_url.trim() !== "";

  function choose(name: string) {
    const { endpoint = blank } = presets.find((other) => other.name === name) ?? {};
    setOff(name === "off");
    setDraft({
      ...draft,
      endpoint: endpoint.base_url === saved.endpoint.base_url ? saved.endpoint : endpoint,
    });
  }
  function test() {
    setTried({ action: "test", draft });
    run(() => host().TestDictation(draft));
  }
  async function save() {
    setTried({ action: "save", draft });
    const changed = await host().SaveDictation(draft);
    setDraft(changed.dictation);
    setTried({ action: "save", draft: changed.dictation });
    onChange(changed);
  }

  return (
    <form
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        run(save);
      }}
    >
      <Choice
        label={t.voice.server}
        options={[
          { value: "off", label: t.voice.none },
          ...presets.map(({ name, in_use }) => ({ value: name, label: in_use ? t.voice.yours(name) : name })),
          { value: "other", label: t.voice.other },
        ]}
        value={off ? "off" : (preset?.name ?? "other")}
        onChange={choose}
      />
      {!off && (
        <>
          <AudioEndpointFields
            value={draft.endpoint}
            onChange={(endpoint) => setDraft({ ...draft, endpoint })}
            saved={saved.endpoint}
            host={savedHost}
            keyHint={preset?.in_use ? t.voice.sharedKey : undefined}
          />
          <Field
            label={t.voice.language}
            hint={t.voice.languageHint}
            placeholder={t.voice.anyLanguage}
            value={draft.language ?? ""}
            onChange={(event) => setDraft({ ...draft, language: event.target.value })}
          />
        </>
      )}
      {isSaved && savedHost && (
        <Note
          tone="info"
          text={(savedHost.on_this_pc ? t.voice.staysHere : t.voice.goesTo)(savedHost.name)}
        />
      )}
      {!isSaved && hasAddress && <Note tone="info" text={t.voice.willGoTo} />}
      {tried?.draft === draft && !busy && (
        <Note tone={error ? "bad" : "good"} text={error ?? t.voice.done[tried.action]} />
      )}
      <div className="flex justify-end gap-2">
        {!off && (
          <Button disabled={!hasAddress} busy={busy && tried?.action === "test"} onClick={test}>
            {t.voice.test}
          </Button>
        )}
        {!(off && isSaved) && (
          <Button
            type="submit"
            look="primary"
            disabled={!off && !hasAddress}
            busy={busy && tried?.action === "save"}
          >
            {t.voice.save}
          </Button>
        )}
      </div>
    </form>
  );
}

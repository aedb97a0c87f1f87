import { CircleStop } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { host, type SpeechSettings, type VoiceSetup } from "@/bridge";
import { t } from "@/i18n";
import { setReadAloud, stopSpeaking } from "@/state/speech";
import { useSetup } from "@/state/store";
import { Button } from "@/ui/Button";
import { Choice } from "@/ui/Choice";
import { Field } from "@/ui/Field";
import { Note } from "@/ui/Note";
import { Switch } from "@/ui/Switch";
import { useAction } from "@/ui/useAction";
import { AudioEndpointFields } from "./AudioEndpointFields";
import { Group, Row, Rows } from "./Group";

const presets = [
  { name: "Kokoro-FastAPI", base_url: "http://127.0.0.1:8880/v1", model: "kokoro", voice: "af_heart" },
  {
    name: "speaches",
    base_url: "http://127.0.0.1:8000/v1",
    model: "speaches-ai/Kokoro-82M-v1.0-ONNX",
    voice: "af_heart",
  },
  { name: "OpenAI", base_url: "https://api.openai.com/v1", model: "gpt-4o-mini-tts", voice: "alloy" },
];

const speeds = [0.75, 1, 1.25, 1.5, 2];

interface Props {
  setup: VoiceSetup;
  onChange: (setup: VoiceSetup) => void;
}

export function ReadingAloud(props: Props) {
  const every = useSetup().read_aloud ?? false;
  return (
    <Group title={t.speech.title} lead={t.speech.lead}>
      <Rows>
        <Row title={t.speech.every} detail={t.speech.everyDetail}>
          <Switch aria-label={t.speech.every} checked={every} onCheckedChange={setReadAloud} />
        </Row>
      </Rows>
      <VoiceForm {...props} />
    </Group>
  );
}

function VoiceForm({ setup: { speech: saved, speech_host: savedHost }, onChange }: Props) {
  const [draft, setDraft] = useState(saved);
  const [system, setSystem] = useState(!savedHost);
  /** The latest test or save. It is shown for as long as the draft is the one that it was about. */
  const [tried, setTried] = useState<{ action: "test" | "save"; draft: SpeechSettings }>();
  const { busy, error, run } = useAction();
  const testing = useStoppedOnLeaving(busy && tried?.action === "test");
  const address = draft.endpoint.base_url.trim();
  const complete = system || address !== "";

  function choose(name: string) {
    const { base_url = "", model = "", voice } = presets.find((preset) => preset.name === name) ?? {};
    const known = name === choiceOf(saved.endpoint.base_url);
    setSystem(name === "system");
    setDraft({ ...(known ? saved : { endpoint: { base_url, model }, voice }), speed: draft.speed });
  }
  function test() {
    setTried({ action: "test", draft });
    run(() => host().TestSpeech(draft));
  }
  function stopTest() {
    setTried(undefined);
    stopSpeaking();
  }
  async function save() {
    setTried({ action: "save", draft });
    const changed = await host().SaveSpeech(draft);
    setDraft(changed.speech);
    setTried({ action: "save", draft: changed.speech });
    onChange(changed);
  }
  function destination() {
    if (system) return t.speech.staysInSystem;
    if (!savedHost || address !== saved.endpoint.base_url) return t.speech.willGoTo;
    return (savedHost.on_this_pc ? t.speech.staysHere : t.speech.goesTo)(savedHost.name);
  }

  return (
    <form
      className="space-y-3 pt-1"
      onSubmit={(event) => {
        event.preventDefault();
        run(save);
      }}
    >
      <Choice
        label={t.speech.readBy}
        options={[
          { value: "system", label: t.speech.system },
          ...presets.map(({ name }) => ({ value: name, label: name })),
          { value: "other", label: t.speech.other },
        ]}
        value={system || address ? choiceOf(address) : "other"}
        onChange={choose}
      />
      {!system && (
        <>
          <AudioEndpointFields
            value={draft.endpoint}
            onChange={(endpoint) => setDraft({ ...draft, endpoint })}
            saved={saved.endpoint}
            host={savedHost}
          />
          <Field
            label={t.speech.voice}
            value={draft.voice ?? ""}
            onChange={(event) => setDraft({ ...draft, voice: event.target.value })}
          />
        </>
      )}
      <Choice
        label={t.speech.speed}
        options={speeds.map((speed) => ({ value: String(speed), label: t.speech.times(speed) }))}
        value={String(draft.speed ?? 1)}
        onChange={(speed) => setDraft({ ...draft, speed: speed === "1" ? undefined : Number(speed) })}
      />
      <Note tone="info" text={destination()} />
      {tried?.draft === draft && !busy && (
        <Note tone={error ? "bad" : "good"} text={error ?? t.speech.done[tried.action]} />
      )}
      <div className="flex justify-end gap-2">
        <Button
          disabled={!complete}
          icon={testing ? CircleStop : undefined}
          onClick={testing ? stopTest : test}
        >
          {testing ? t.speech.stop : t.voice.test}
        </Button>
        <Button type="submit" look="primary" disabled={!complete || testing} busy={busy && !testing}>
          {t.voice.save}
        </Button>
      </div>
    </form>
  );
}

function choiceOf(address: string): string {
  return address ? (presets.find(({ base_url }) => base_url === address)?.name ?? "other") : "system";
}

/** Returns sounding, and silences the host if the page is left while that is true. */
function useStoppedOnLeaving(sounding: boolean): boolean {
  const latest = useRef(sounding);
  useEffect(() => void (latest.current = sounding), [sounding]);
  useEffect(() => () => void (latest.current && stopSpeaking()), []);
  return sounding;
}

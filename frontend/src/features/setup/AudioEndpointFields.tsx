import type { AudioEndpoint, AudioHost } from "@/bridge";
import { t } from "@/i18n";
import { Field } from "@/ui/Field";

const exampleAddress = "http://127.0.0.1:8000/v1";

interface Props {
  value: AudioEndpoint;
  onChange: (value: AudioEndpoint) => void;
  /** The endpoint that is stored, and its host. */
  saved: AudioEndpoint;
  host: AudioHost | undefined;
  /** Says where the key comes from while none is typed, if the page knows better. */
  keyHint?: string;
}

const originOf = (address: string) => /^\s*(https?:\/\/[^/]*)/i.exec(address)?.[1]?.toLowerCase();

/** The address, model and key of an endpoint for sound. */
export function AudioEndpointFields({ value, onChange, saved, host, keyHint }: Props) {
  const origin = originOf(value.base_url);
  const keyStore = host && origin === originOf(saved.base_url) ? host.key_store : "none";
  // One server's key must not go to another.
  const move = (base_url: string) =>
    onChange({ ...value, base_url, key: !origin || originOf(base_url) === origin ? value.key : undefined });
  return (
    <>
      <div className="flex gap-3">
        <Field
          label={t.voice.address}
          placeholder={exampleAddress}
          value={value.base_url}
          onChange={(event) => move(event.target.value)}
        />
        <Field
          label={t.voice.model}
          value={value.model}
          onChange={(event) => onChange({ ...value, model: event.target.value })}
        />
      </div>
      <Field
        label={t.model.key}
        type="password"
        hint={keyHint ?? t.model.keyStores[keyStore]}
        placeholder={keyStore === "none" ? undefined : t.model.keyKept}
        value={value.key ?? ""}
        onChange={(event) => onChange({ ...value, key: event.target.value })}
      />
    </>
  );
}

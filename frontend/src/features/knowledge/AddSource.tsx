import { useId, useState, type SubmitEvent } from "react";
import { host, type CollectionSource, type SourceKind } from "@/bridge";
import { t } from "@/i18n";
import { attempt, revise } from "@/state/store";
import { refreshSetup } from "@/state/sync";
import { Button } from "@/ui/Button";
import { Choice } from "@/ui/Choice";
import { Dialog } from "@/ui/Dialog";
import { Field } from "@/ui/Field";
import { Note } from "@/ui/Note";
import { baseName } from "@/ui/path";
import { useAction } from "@/ui/useAction";
import { sourceIcons } from "./sources";

/** What the dialog starts with. Without a collection, it asks for one. */
export interface Addition {
  collection?: string;
  folder?: string;
}

const kinds: SourceKind[] = ["folder", "file", "text", "url"];

export function AddSource({ collection, folder = "", onClose }: Addition & { onClose: () => void }) {
  const [kind, setKind] = useState<SourceKind>("folder");
  const [typed, setTyped] = useState<Record<SourceKind, string>>({ folder, file: "", text: "", url: "" });
  const [title, setTitle] = useState("");
  const [name, setName] = useState(collection ?? "");
  const saving = useAction();
  const words = t.knowledge.kinds[kind];
  const value = typed[kind];
  const type = (text: string) => setTyped({ ...typed, [kind]: text });
  const usualName = (kind === "folder" && baseName(value.trim())) || t.knowledge.usualName;

  function sources(): CollectionSource[] {
    if (kind === "text") return [{ kind, address: "", title, text: value }];
    // Explorer's "Copy as path" puts quotes around one.
    const addresses = value.split("\n").map((line) => line.trim().replace(/^"(.*)"$/, "$1"));
    return addresses.filter(Boolean).map((address) => ({ kind, address }));
  }

  function save(event: SubmitEvent) {
    event.preventDefault();
    saving.run(async () => {
      await host()
        .AddToCollection(name.trim() || usualName, sources())
        .finally(revise);
      attempt(refreshSetup());
      onClose();
    });
  }

  async function browse() {
    const picked = kind === "folder" ? await host().PickFolder() : (await host().PickFiles()).join("\n");
    if (picked) type(picked);
  }
  const browser = <Button onClick={() => saving.run(browse)}>{t.knowledge.browse}</Button>;

  return (
    <Dialog
      title={collection ? t.knowledge.addTo(collection) : t.knowledge.addTitle}
      onClose={onClose}
      className="max-w-lg"
    >
      <form onSubmit={save} className="space-y-4 overflow-y-auto p-5">
        <Choice
          label={t.knowledge.kind}
          options={kinds.map((value) => ({
            value,
            label: t.knowledge.kinds[value].name,
            icon: sourceIcons[value],
          }))}
          value={kind}
          onChange={setKind}
        />
        {kind === "text" && (
          <Field label={t.knowledge.textTitle} value={title} onChange={(e) => setTitle(e.target.value)} />
        )}
        {kind === "folder" ? (
          <Field
            data-autofocus
            label={words.label}
            hint={words.hint}
            value={value}
            onChange={(event) => type(event.target.value)}
            beside={browser}
          />
        ) : (
          <Lines {...words} rows={kind === "text" ? 7 : 3} value={value} onChange={type} />
        )}
        {kind === "file" && browser}
        {!collection && (
          <Field
            label={t.knowledge.name}
            hint={t.knowledge.nameHint}
            placeholder={usualName}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        )}
        <Note tone="info" text={t.knowledge.firstUse} />
        <Note tone="bad" text={saving.error} />
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>{t.common.cancel}</Button>
          <Button type="submit" look="primary" busy={saving.busy} disabled={value.trim() === ""}>
            {t.knowledge.save}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

interface LinesProps {
  label: string;
  hint: string;
  rows: number;
  value: string;
  onChange: (value: string) => void;
}

function Lines({ label, hint, rows, value, onChange }: LinesProps) {
  const id = useId();
  return (
    <div className="space-y-1.5">
      <label htmlFor={id} className="block text-sm font-medium">
        {label}
      </label>
      <textarea
        id={id}
        aria-describedby={`${id}-hint`}
        rows={rows}
        spellCheck={false}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        className="block w-full resize-none rounded-lg border border-edge bg-raised px-2.5 py-1.5 text-sm -outline-offset-1"
      />
      <p id={`${id}-hint`} className="text-xs text-muted">
        {hint}
      </p>
    </div>
  );
}

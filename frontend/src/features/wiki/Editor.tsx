import { useId, useState, type KeyboardEvent } from "react";
import { asError, host, type WikiChange } from "@/bridge";
import { t } from "@/i18n";
import { setWikiDraft, type WikiDraft } from "@/state/wiki";
import { Button } from "@/ui/Button";
import { Confirm } from "@/ui/Confirm";
import { Dialog } from "@/ui/Dialog";
import { Field } from "@/ui/Field";
import { keyOf } from "@/ui/keys";
import { Note } from "@/ui/Note";
import { PathText } from "@/ui/PathText";
import { useAction } from "@/ui/useAction";

const close = () => setWikiDraft(undefined);

/** Writes a new page, or edits one. Whatever goes wrong, the text stays. */
export function Editor({ draft, onSaved }: { draft: WikiDraft; onSaved: (change: WikiChange) => void }) {
  const { address, text, version, original } = draft;
  const saving = useAction();
  const [outdated, setOutdated] = useState(false);
  const [discarding, setDiscarding] = useState(false);
  const id = useId();
  const named = /[^/\s]/.test(address);

  async function write(over: string | undefined) {
    try {
      onSaved(await host().SaveWikiPage({ address, text, version: over }));
    } catch (rejection) {
      setOutdated(version !== undefined && asError(rejection).code === "conflict");
      throw rejection;
    }
  }
  const save = () => named && !saving.busy && saving.run(() => write(version));
  // The version that gives way waits in the vault.
  const overwrite = () => saving.run(async () => write((await host().WikiPage(address)).version));
  const cancel = () => (text === original ? close() : setDiscarding(true));

  function onKeyDown(event: KeyboardEvent) {
    if (keyOf(event) === "Escape") cancel();
    if (!event.ctrlKey || !["s", "Enter"].includes(keyOf(event) ?? "")) return;
    event.preventDefault();
    save();
  }

  return (
    <>
      <div onKeyDown={onKeyDown} className="flex flex-1 flex-col gap-3">
        {version === undefined ? (
          <div>
            <Field
              autoFocus
              label={t.wiki.name}
              hint={t.wiki.nameHint}
              value={address}
              onChange={(event) => setWikiDraft({ ...draft, address: event.target.value })}
            />
          </div>
        ) : (
          <p className="text-sm font-medium">
            <PathText path={address} />
          </p>
        )}
        <div className="flex flex-1 flex-col gap-1.5">
          <label htmlFor={id} className="text-sm font-medium">
            {t.wiki.text}
          </label>
          <textarea
            id={id}
            autoFocus={version !== undefined}
            aria-describedby={`${id}-hint`}
            value={text}
            onChange={(event) => setWikiDraft({ ...draft, text: event.target.value })}
            className="min-h-32 flex-1 resize-none rounded-lg border border-edge bg-raised px-3 py-2 font-mono text-sm -outline-offset-1"
          />
        </div>
        <Note
          tone="bad"
          text={saving.error}
          action={
            outdated && (
              <Button size="small" className="text-ink" onClick={overwrite}>
                {t.wiki.overwrite}
              </Button>
            )
          }
        />
        <div className="flex items-center gap-2">
          <p id={`${id}-hint`} className="flex-1 text-xs text-muted">
            {t.wiki.textHint}
          </p>
          <Button onClick={cancel}>{t.common.cancel}</Button>
          <Button look="primary" disabled={!named} busy={saving.busy} onClick={save}>
            {t.wiki.save}
          </Button>
        </div>
      </div>
      {discarding && (
        <Dialog title={t.wiki.discardTitle} onClose={() => setDiscarding(false)} className="max-w-md">
          <Confirm
            warning={t.wiki.discardWarning}
            label={t.wiki.discard}
            onConfirm={() => Promise.resolve(close())}
            onCancel={() => setDiscarding(false)}
          />
        </Dialog>
      )}
    </>
  );
}

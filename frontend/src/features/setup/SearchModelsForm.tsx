import { useRef, useState, type ComponentProps } from "react";
import { asError, host, type SearchChoice, type SearchModels, type SearchSetup } from "@/bridge";
import { t } from "@/i18n";
import { formatParagraph, formatSize } from "@/i18n/format";
import { attempt } from "@/state/store";
import { Button } from "@/ui/Button";
import { Choice } from "@/ui/Choice";
import { Field } from "@/ui/Field";
import { Note } from "@/ui/Note";

const choices: SearchChoice[] = ["english", "multilingual", "custom", "endpoint", "none"];

/** How the latest test or save is going. */
interface Status extends Pick<ComponentProps<typeof Note>, "tone" | "text"> {
  busy?: "test" | "save";
}

export function SearchModelsForm({ setup }: { setup: SearchSetup }) {
  const [draft, setDraft] = useState<SearchModels>();
  const [status, setStatus] = useState<Status>();
  // Counts edits and requests, so that a slow answer is never shown beside other values than it was for.
  const turn = useRef(0);

  const models = draft ?? setup.models;
  const { choice, encoder = "", reranker = "", base_url = "", key = "" } = models;
  const offer = setup.offers.find((offer) => offer.models.choice === choice);
  const remote = choice === "endpoint";
  const named = remote || choice === "custom";
  const complete = (!named || encoder.trim() !== "") && (!remote || base_url.trim() !== "");

  function replace(next: SearchModels) {
    turn.current++;
    setStatus(undefined);
    setDraft(next);
  }
  const edit = (change: Partial<SearchModels>) => replace({ ...models, ...change });
  const choose = (choice: SearchChoice) =>
    replace(choice === setup.models.choice ? setup.models : { choice, reranker: setup.models.reranker });

  async function report(busy: Status["busy"], work: Promise<string>) {
    const mine = ++turn.current;
    setStatus({ busy, tone: "info", text: undefined });
    const outcome = await work.then(
      (text): Status => ({ tone: "good", text }),
      (rejection: unknown): Status => ({ tone: "bad", text: asError(rejection).message }),
    );
    if (mine === turn.current) setStatus(outcome);
  }
  const test = () => report("test", host().TestEmbeddings(models).then(t.searchModels.works));
  async function save() {
    await host().SaveSearchModels(models);
    setDraft((draft) => draft && { ...draft, key: undefined });
    return t.model.saved;
  }

  return (
    <form
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        void report("save", save());
      }}
    >
      {setup.from_environment && <Note tone="info" text={t.model.fromEnvironment} />}
      <div className="space-y-2">
        <Choice
          label={t.searchModels.choice}
          value={choice}
          options={choices.map((value) => ({ value, label: t.searchModels.choices[value] }))}
          onChange={choose}
        />
        <p className="text-muted">
          {formatParagraph([
            t.searchModels.about[choice],
            ...(offer ? [t.searchModels.size(formatSize(offer.bytes))] : []),
          ])}
        </p>
      </div>
      {remote && (
        <>
          <Note tone="warn" text={t.searchModels.sent} />
          <div className="flex gap-3">
            <Field
              label={t.model.address}
              placeholder="http://localhost:11434/v1"
              value={base_url}
              onChange={(event) => edit({ base_url: event.target.value })}
            />
            <Field
              label={t.model.key}
              type="password"
              placeholder={base_url === setup.models.base_url ? t.model.keyKept : t.model.keyOptional}
              value={key}
              onChange={(event) => edit({ key: event.target.value })}
            />
          </div>
          <Field
            label={t.searchModels.encoder}
            value={encoder}
            onChange={(event) => edit({ encoder: event.target.value })}
          />
        </>
      )}
      {choice === "custom" && (
        <NameField
          label={t.searchModels.encoder}
          hint={t.searchModels.encoderHint}
          name={encoder}
          onChange={(encoder) => edit({ encoder })}
        />
      )}
      {named && (
        <NameField
          label={t.searchModels.reranker}
          hint={t.searchModels.rerankerHint}
          name={reranker}
          onChange={(reranker) => edit({ reranker })}
        />
      )}
      {status && <Note tone={status.tone} text={status.text} />}
      <div className="flex items-center gap-2">
        <p className="flex-1 text-xs text-muted">{t.searchModels.again}</p>
        {remote && (
          <Button disabled={!complete} busy={status?.busy === "test"} onClick={() => void test()}>
            {t.model.test}
          </Button>
        )}
        <Button type="submit" look="primary" disabled={!draft || !complete} busy={status?.busy === "save"}>
          {t.model.save}
        </Button>
      </div>
    </form>
  );
}

interface NameFieldProps {
  label: string;
  hint: string;
  name: string;
  onChange: (name: string) => void;
}

/** A model's name on Hugging Face, or its folder. */
function NameField({ label, hint, name, onChange }: NameFieldProps) {
  async function browse() {
    const folder = await host().PickFolder();
    if (folder) onChange(folder);
  }
  return (
    <Field
      label={label}
      hint={hint}
      value={name}
      onChange={(event) => onChange(event.target.value)}
      beside={
        <Button aria-label={t.searchModels.browseFor(label)} onClick={() => attempt(browse())}>
          {t.local.browse}
        </Button>
      }
    />
  );
}

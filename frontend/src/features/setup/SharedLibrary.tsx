import { useState, type ComponentProps } from "react";
import { asError, host, type SharedLibrary as Shared, type SharedTrial } from "@/bridge";
import { t } from "@/i18n";
import { formatParagraph } from "@/i18n/format";
import { useLibraryVersion } from "@/state/library";
import { useFetched } from "@/state/useFetched";
import { Button } from "@/ui/Button";
import { Field } from "@/ui/Field";
import { Note } from "@/ui/Note";
import { Group } from "./Group";

const exampleAddress = "postgres://steward@nas:5432/library";

const fetchShared = () => host().SharedLibrary();

type Outcome = Pick<ComponentProps<typeof Note>, "tone" | "text">;

/** Where the index is: on this computer, or in a database that several use. */
export function SharedLibrary() {
  const { value: shared, error } = useFetched(fetchShared, useLibraryVersion());
  return (
    <Group title={t.shared.title} lead={shared?.url ? t.shared.on(shared.host) : t.shared.off}>
      <Note tone="bad" text={error} />
      {shared && <SharedForm shared={shared} />}
    </Group>
  );
}

function describe({ documents, collections, encrypted }: SharedTrial): Outcome {
  const found = t.shared.works(documents, collections);
  return encrypted
    ? { tone: "good", text: found }
    : { tone: "warn", text: formatParagraph([found, t.shared.unencrypted]) };
}

function SharedForm({ shared }: { shared: Shared }) {
  const [draft, setDraft] = useState<string>();
  const [password, setPassword] = useState("");
  const [busy, setBusy] = useState<"test" | "share" | "stop">();
  const [outcome, setOutcome] = useState<Outcome>();
  const url = draft ?? shared.url;
  const ready = url.trim() !== "" && !busy;

  async function run(action: typeof busy, work: () => Promise<SharedTrial | undefined>) {
    setBusy(action);
    setOutcome(undefined);
    try {
      const trial = await work();
      setOutcome(trial && describe(trial));
      if (action !== "test") {
        setDraft(undefined);
        setPassword("");
      }
    } catch (rejection) {
      setOutcome({ tone: "bad", text: asError(rejection).message });
    }
    setBusy(undefined);
  }
  const test = () => run("test", () => host().TestSharedLibrary({ url, password }));
  const stop = () => run("stop", async () => void (await host().StopSharing()));

  return (
    <form
      className="space-y-3"
      onChange={() => setOutcome(undefined)}
      onSubmit={(event) => {
        event.preventDefault();
        void run("share", () => host().ShareLibrary({ url, password }));
      }}
    >
      {shared.from_environment && <Note tone="info" text={t.shared.fromEnvironment} />}
      <Field
        label={t.shared.address}
        placeholder={exampleAddress}
        readOnly={!!busy}
        value={url}
        onChange={(event) => setDraft(event.target.value)}
      />
      {url !== "" && (
        <>
          <Field
            label={t.shared.password}
            type="password"
            placeholder={url === shared.url ? t.shared.passwordKept : undefined}
            readOnly={!!busy}
            value={password}
            onChange={(event) => setPassword(event.target.value)}
          />
          <Note tone="warn" text={t.shared.sent} />
        </>
      )}
      {outcome && <Note {...outcome} />}
      <div className="flex items-center gap-2">
        <p className="flex-1 text-xs text-muted">{shared.url ? t.shared.stopping : t.shared.again}</p>
        {shared.url && !shared.from_environment && (
          <Button disabled={!!busy} busy={busy === "stop"} onClick={() => void stop()}>
            {t.shared.stop}
          </Button>
        )}
        <Button disabled={!ready} busy={busy === "test"} onClick={() => void test()}>
          {t.shared.test}
        </Button>
        <Button
          type="submit"
          look="primary"
          disabled={!ready || (url === shared.url && !password)}
          busy={busy === "share"}
        >
          {t.shared.share}
        </Button>
      </div>
    </form>
  );
}

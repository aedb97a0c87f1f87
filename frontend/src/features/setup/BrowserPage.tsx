import { useState } from "react";
import { host, type BrowserSettings, type BrowserSetup } from "@/bridge";
import { t } from "@/i18n";
import { revise } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { Button } from "@/ui/Button";
import { Confirm } from "@/ui/Confirm";
import { Dialog } from "@/ui/Dialog";
import { Field } from "@/ui/Field";
import { Note } from "@/ui/Note";
import { Plain } from "@/ui/Plain";
import { Switch } from "@/ui/Switch";
import { useAction } from "@/ui/useAction";
import { Group, Row, Rows } from "./Group";

const fetchSetup = () => host().BrowserSetup();

const save = (settings: BrowserSettings) => host().SaveBrowser(settings).finally(revise);

/** Which browser tasks drive, and what it keeps. */
export function BrowserPage() {
  const { value: setup, error } = useFetched(fetchSetup);
  return (
    <div className="space-y-6">
      <Note tone="bad" text={error} />
      {setup && (
        <>
          <StewardsBrowser setup={setup} />
          <Program setup={setup} />
          <Attaching settings={setup.settings} />
        </>
      )}
    </div>
  );
}

function StewardsBrowser({ setup }: { setup: BrowserSetup }) {
  const opening = useAction();
  const [clearing, setClearing] = useState(false);
  const close = () => setClearing(false);
  return (
    <Group title={t.browser.title} lead={t.browser.lead}>
      <Note tone="warn" text={setup.problem} />
      <Rows>
        {setup.path && (
          <Row title={setup.name} detail={<Plain text={setup.path} />}>
            <Button
              disabled={setup.settings.attach || setup.headless}
              busy={opening.busy}
              onClick={() => opening.run(() => host().ShowBrowser())}
            >
              {t.browser.open}
            </Button>
          </Row>
        )}
        <Row title={t.browser.profile} detail={t.browser.profileDetail}>
          <Button onClick={() => setClearing(true)}>{t.browser.clear}</Button>
        </Row>
      </Rows>
      {setup.headless && <Note tone="info" text={t.browser.headless} />}
      <Note tone="bad" text={opening.error} />
      {clearing && (
        <Dialog title={t.browser.clearTitle} onClose={close} className="max-w-md">
          <Confirm
            warning={t.browser.clearWarning}
            label={t.browser.clearConfirm}
            onConfirm={() => host().ClearBrowser().then(close)}
            onCancel={close}
          />
        </Dialog>
      )}
    </Group>
  );
}

function Program({ setup: { settings, from_environment } }: { setup: BrowserSetup }) {
  const saving = useAction();
  const [draft, setDraft] = useState<string>();
  const stored = settings.program ?? "";
  const program = draft ?? stored;
  return (
    <form
      className="space-y-2"
      onSubmit={(event) => {
        event.preventDefault();
        saving.run(() => save({ ...settings, program }).then(() => setDraft(undefined)));
      }}
    >
      <Field
        label={t.browser.program}
        hint={from_environment ? t.browser.fromEnvironment : t.browser.programHint}
        value={program}
        onChange={(event) => setDraft(event.target.value)}
        beside={
          <Button type="submit" disabled={program === stored} busy={saving.busy}>
            {t.browser.use}
          </Button>
        }
      />
      <Note tone="bad" text={saving.error} />
    </form>
  );
}

function Attaching({ settings }: { settings: BrowserSettings }) {
  const saving = useAction();
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  const choose = (attach: boolean) =>
    attach ? setAsking(true) : saving.run(() => save({ ...settings, attach }));
  return (
    <div className="pb-6">
      <Group
        title={t.browser.attach}
        lead={t.browser.attachLead}
        action={<Switch aria-label={t.browser.attach} checked={!!settings.attach} onCheckedChange={choose} />}
      >
        {settings.attach && <Note tone="info" text={t.browser.attachHow} />}
        <Note tone="bad" text={saving.error} />
      </Group>
      {asking && (
        <Dialog title={t.browser.attach} onClose={close} className="max-w-md">
          <Confirm
            warning={t.browser.attachWarning}
            label={t.browser.attachConfirm}
            onConfirm={() => save({ ...settings, attach: true }).then(close)}
            onCancel={close}
          />
        </Dialog>
      )}
    </div>
  );
}

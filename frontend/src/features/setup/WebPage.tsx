import { X } from "lucide-react";
import { useState } from "react";
import { host, type WebSetup } from "@/bridge";
import { t } from "@/i18n";
import { useFetched } from "@/state/useFetched";
import { Button, IconButton } from "@/ui/Button";
import { Field } from "@/ui/Field";
import { Note } from "@/ui/Note";
import { Plain } from "@/ui/Plain";
import { useAction } from "@/ui/useAction";
import { Group, Row, Rows } from "./Group";
import { WebSearchForm } from "./WebSearchForm";

const exampleHost = "nas.local:8080";

const fetchSetup = () => host().WebSetup();

/** Where searches go, and which private hosts tasks may reach. */
export function WebPage() {
  const { value, error } = useFetched(fetchSetup);
  const [changed, setChanged] = useState<WebSetup>();
  const setup = changed ?? value;
  return (
    <div className="space-y-7 pb-6">
      <Note tone="bad" text={error} />
      {setup && (
        <>
          <Group title={t.web.search} lead={t.web.searchLead}>
            <WebSearchForm setup={setup} onChange={setChanged} />
          </Group>
          <Group title={t.web.hosts} lead={t.web.hostsLead}>
            <AllowedHosts hosts={setup.allowed_hosts} onChange={setChanged} />
          </Group>
        </>
      )}
    </div>
  );
}

function AllowedHosts({ hosts, onChange }: { hosts: string[]; onChange: (setup: WebSetup) => void }) {
  const [draft, setDraft] = useState("");
  const action = useAction();
  async function allow() {
    onChange(await host().AllowHost(draft));
    setDraft("");
  }
  return (
    <form
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        action.run(allow);
      }}
    >
      {hosts.length > 0 && (
        <Rows>
          {hosts.map((name) => (
            <Row key={name} title={<Plain text={name} />}>
              <IconButton
                icon={X}
                label={t.web.disallow(name)}
                onClick={() => action.run(() => host().DisallowHost(name).then(onChange))}
              />
            </Row>
          ))}
        </Rows>
      )}
      <Field
        label={t.web.host}
        placeholder={exampleHost}
        value={draft}
        onChange={(event) => setDraft(event.target.value)}
        beside={
          <Button type="submit" disabled={draft.trim() === "" || action.busy}>
            {t.web.allow}
          </Button>
        }
      />
      <Note tone="bad" text={action.error} />
    </form>
  );
}

import { useState, type ComponentProps } from "react";
import { asError, host, type SearchService, type WebSetup } from "@/bridge";
import { t } from "@/i18n";
import { formatList } from "@/i18n/format";
import { Button } from "@/ui/Button";
import { Choice } from "@/ui/Choice";
import { Field } from "@/ui/Field";
import { Link } from "@/ui/Link";
import { Note } from "@/ui/Note";

const services: SearchService[] = ["off", "tavily", "brave", "searxng"];

/** Where each service that needs a key gives one out. */
const keyPages: Partial<Record<SearchService, string>> = {
  tavily: "https://app.tavily.com/",
  brave: "https://api-dashboard.search.brave.com/",
};

const exampleAddress = "http://localhost:8888";

type Outcome = Pick<ComponentProps<typeof Note>, "tone" | "text">;

export function WebSearchForm({ setup, onChange }: { setup: WebSetup; onChange: (setup: WebSetup) => void }) {
  const [service, setService] = useState(setup.search.service);
  const [url, setUrl] = useState((service === "searxng" && setup.search.url) || "");
  const [key, setKey] = useState("");
  const [busy, setBusy] = useState<"test" | "save" | "forget">();
  const [outcome, setOutcome] = useState<Outcome>();
  const inForce = service === setup.search.service;
  const keyStore = inForce ? setup.key_store : "none";
  const keyPage = keyPages[service];
  const search = { service, url: service === "searxng" ? url : undefined, key: key.trim() };

  async function run(action: typeof busy, work: () => Promise<string | undefined>) {
    setBusy(action);
    setOutcome(undefined);
    try {
      setOutcome({ tone: "good", text: await work() });
    } catch (rejection) {
      setOutcome({ tone: "bad", text: asError(rejection).message });
    }
    setBusy(undefined);
  }
  const test = () => run("test", async () => t.web.works((await host().TestWebSearch(search)).length));
  const forget = () => run("forget", async () => void onChange(await host().ForgetSearchKey(service)));
  const save = () =>
    run("save", async () => {
      onChange(await host().SaveWebSearch(search));
      setKey("");
      return t.web.saved;
    });
  function choose(chosen: SearchService) {
    if (busy) return;
    setService(chosen);
    setKey(""); // one service's key must not go to another
    setOutcome(undefined);
  }

  return (
    <form
      className="space-y-3"
      onChange={() => setOutcome(undefined)}
      onSubmit={(event) => {
        event.preventDefault();
        void save();
      }}
    >
      {setup.variables && <Note tone="info" text={t.web.fromEnvironment(formatList(setup.variables))} />}
      <Choice
        label={t.web.service}
        options={services.map((value) => ({ value, label: t.web.services[value] }))}
        value={service}
        onChange={choose}
      />
      {service === "searxng" && (
        <Field
          label={t.web.address}
          hint={t.web.addressHint}
          placeholder={exampleAddress}
          readOnly={!!busy}
          value={url}
          onChange={(event) => setUrl(event.target.value)}
        />
      )}
      {keyPage && (
        <Field
          label={t.model.key}
          type="password"
          hint={t.model.keyStores[keyStore]}
          placeholder={keyStore === "none" ? undefined : t.model.keyKept}
          readOnly={!!busy}
          value={key}
          onChange={(event) => setKey(event.target.value)}
        />
      )}
      {outcome?.text ? <Note {...outcome} /> : inForce && <Note tone="warn" text={setup.problem} />}
      <div className="flex items-center gap-2">
        <p className="flex-1 text-xs">{keyPage && <Link href={keyPage}>{t.web.getKey}</Link>}</p>
        {(keyStore === "keyring" || keyStore === "file") && (
          <Button look="ghost" disabled={!!busy} busy={busy === "forget"} onClick={() => void forget()}>
            {t.web.forget}
          </Button>
        )}
        {service !== "off" && (
          <Button disabled={!!busy} busy={busy === "test"} onClick={() => void test()}>
            {t.web.test}
          </Button>
        )}
        <Button type="submit" look="primary" disabled={!!busy} busy={busy === "save"}>
          {t.web.save}
        </Button>
      </div>
    </form>
  );
}

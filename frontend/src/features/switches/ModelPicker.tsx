import { Check, Search, Settings } from "lucide-react";
import { Popover } from "radix-ui";
import { useEffect, useId, useRef, useState, type KeyboardEvent } from "react";
import { asError, host, type Server } from "@/bridge";
import { t } from "@/i18n";
import { saveConnection } from "@/state/actions";
import { nextAssistant } from "@/state/assistants";
import { modelKey, providerOf, savedModels } from "@/state/models";
import { attempt, showSettings, useSetup, useStore } from "@/state/store";
import { Button } from "@/ui/Button";
import { sends, stepOf } from "@/ui/keys";
import { Note } from "@/ui/Note";
import { Plain } from "@/ui/Plain";
import { matches } from "@/ui/search";
import { belongingTo, type Opened } from "@/ui/useOpener";

/** The content of the model switch. Where something else decides on the model, it says what. */
export function ModelPicker({ button, onClose }: Opened) {
  const { from_environment } = useSetup();
  const assistant = useStore(nextAssistant);
  const own = assistant?.model && t.switches.ownModel(assistant.name);
  const fixed = own ?? (from_environment ? t.model.fromEnvironment : undefined);
  const toSettings = () => {
    // The picker will be gone when Settings give the focus back.
    button.focus();
    showSettings(own ? "assistants" : "model");
  };
  return (
    <Popover.Root open onOpenChange={onClose}>
      <Popover.Anchor virtualRef={{ current: button }} />
      <Popover.Portal>
        <Popover.Content
          aria-label={t.header.model}
          align="end"
          sideOffset={6}
          collisionPadding={12}
          {...belongingTo(button)}
          className="z-20 w-88 animate-rise rounded-xl border bg-raised text-sm shadow-float outline-none"
        >
          {fixed ? <Note tone="info" text={fixed} className="m-1" /> : <Models onDone={onClose} />}
          <div className="border-t p-1">
            <Popover.Close asChild>
              <Button
                look="ghost"
                icon={Settings}
                className="w-full justify-start! gap-2.5! px-2.5!"
                onClick={toSettings}
              >
                {own ? t.switches.assistants : t.switches.models}
              </Button>
            </Popover.Close>
          </div>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

/** Asks the server in use for its models. They share its address and key, and none of a model's tuning. */
function useListed({ base_url, api, screening_model }: Server) {
  const [listed, setListed] = useState<{ models?: Server[]; error?: string }>({});
  useEffect(() => {
    if (!base_url) return;
    const server = { base_url, api, screening_model, model: "" };
    host()
      .ListModels({ server })
      .then(
        (names) => setListed({ models: names.map((model) => ({ ...server, model })) }),
        (rejection: unknown) => setListed({ error: asError(rejection).message }),
      );
  }, [base_url, api, screening_model]);
  return listed;
}

function Models({ onDone }: { onDone: () => void }) {
  const setup = useSetup();
  const listed = useListed(setup.server);
  const [{ query, active }, setPlace] = useState({ query: "", active: 0 });
  const id = useId();
  const list = useRef<HTMLUListElement>(null);

  const saved = savedModels(setup);
  const known = new Set(saved.map(modelKey));
  const provider = (server: Server) => providerOf(server, setup) || t.model.local;
  const models = [...saved, ...(listed.models ?? []).filter((server) => !known.has(modelKey(server)))].filter(
    (server) => matches(query, server.model, provider(server)),
  );

  function choose(server: Server | undefined) {
    if (!server) return;
    attempt(saveConnection({ server }));
    onDone();
  }
  function onKeyDown(event: KeyboardEvent) {
    if (sends(event)) {
      event.preventDefault(); // or it would press the button that gets the focus
      return choose(models[active]);
    }
    const step = stepOf(event);
    if (!step || models.length === 0) return;
    event.preventDefault();
    const next = (active + step + models.length) % models.length;
    setPlace({ query, active: next });
    list.current?.children[next]?.scrollIntoView({ block: "nearest" });
  }

  return (
    <>
      <label className="flex h-10 items-center gap-2.5 border-b px-3.5">
        <Search className="text-muted" />
        <input
          role="combobox"
          aria-expanded={models.length > 0}
          aria-controls={id}
          aria-activedescendant={models[active] && `${id}-${active}`}
          aria-label={t.switches.search}
          placeholder={t.switches.search}
          spellCheck={false}
          value={query}
          onChange={(event) => setPlace({ query: event.target.value, active: 0 })}
          onKeyDown={onKeyDown}
          className="w-full min-w-0 outline-none"
        />
      </label>
      <ul
        ref={list}
        id={id}
        role="listbox"
        aria-label={t.local.models}
        className="max-h-80 scroll-py-1 overflow-y-auto p-1 empty:hidden"
      >
        {models.map((server, index) => (
          <li
            key={modelKey(server)}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === active}
            onPointerMove={() => setPlace({ query, active: index })}
            onClick={() => choose(server)}
            className="flex cursor-pointer items-center gap-2.5 rounded-lg px-2.5 py-1.5 aria-selected:bg-wash"
          >
            <span className="w-4 shrink-0 text-accent">
              {modelKey(server) === modelKey(setup.server) && <Check role="img" aria-label={t.local.inUse} />}
            </span>
            <span className="min-w-0 flex-1 font-medium wrap-anywhere">
              <Plain text={server.model} />
            </span>
            <span className="max-w-32 truncate text-xs text-muted">{provider(server)}</span>
          </li>
        ))}
      </ul>
      {models.length === 0 && <p className="px-3.5 py-3 text-muted">{t.switches.noMatch}</p>}
      <Note tone="warn" text={listed.error} className="m-1" />
    </>
  );
}

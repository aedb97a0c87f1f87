import { Search, SearchX } from "lucide-react";
import { RadioGroup } from "radix-ui";
import { useState } from "react";
import { host, type Assistant, type Tool, type ToolCategory } from "@/bridge";
import { t } from "@/i18n";
import { switchTools } from "@/state/actions";
import { nextAssistant } from "@/state/assistants";
import { attempt, useSetup, useStore } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { Badge } from "@/ui/Badge";
import { Button } from "@/ui/Button";
import { singleClick } from "@/ui/click";
import { Note } from "@/ui/Note";
import { Empty } from "@/ui/Page";
import { matches } from "@/ui/search";
import { Switch } from "@/ui/Switch";
import { Group, Row, Rows } from "./Group";

export const fetchTools = () => host().Tools();

const all = "";

/** The tool panel. A switch shows what the host has stored, and nothing before that. */
export function Tools() {
  const { value: categories = [], error } = useFetched(fetchTools);
  const [query, setQuery] = useState("");
  const [only, setOnly] = useState(all);
  const every = categories.flatMap(({ tools }) => tools);
  const found = categories
    .filter(({ id }) => only === all || id === only)
    .map((category) => ({
      ...category,
      tools: category.tools.filter(({ name, title, description }) =>
        matches(query, name, title, description, category.title),
      ),
    }))
    .filter(({ tools }) => tools.length > 0);

  return (
    <div className="space-y-4">
      <div className="sticky top-0 z-10 -mx-1 space-y-2.5 bg-paper px-1 pb-2">
        <label className="flex h-9 items-center gap-2 rounded-lg border border-edge bg-raised px-3 text-sm -outline-offset-2 outline-accent focus-within:outline-2">
          <Search className="text-muted" />
          <input
            data-autofocus
            aria-label={t.tools.search}
            placeholder={t.tools.search}
            spellCheck={false}
            value={query}
            onChange={(event) => setQuery(event.target.value)}
            className="min-w-0 flex-1 outline-none"
          />
          <span role="status" className="text-xs text-muted tabular-nums">
            {every.length > 0 && t.tools.count(every.filter(({ on }) => on).length, every.length)}
          </span>
        </label>
        <RadioGroup.Root
          aria-label={t.tools.category}
          value={only}
          onValueChange={setOnly}
          className="flex flex-wrap gap-0.5"
        >
          {[{ id: all, title: t.tools.all }, ...categories].map(({ id, title }) => (
            <RadioGroup.Item
              key={id}
              value={id}
              className="h-7 rounded-full px-2.5 text-sm font-medium text-muted transition hover:bg-wash aria-checked:bg-ink aria-checked:text-paper"
            >
              {title}
            </RadioGroup.Item>
          ))}
        </RadioGroup.Root>
      </div>
      <Note tone="bad" text={error} />
      <Narrowing />
      {found.map((category) => (
        <Category key={category.id} category={category} />
      ))}
      {every.length > 0 && found.length === 0 && (
        <Empty icon={SearchX} title={t.tools.noMatch}>
          {t.tools.noMatchHint}
        </Empty>
      )}
    </div>
  );
}

/** Says what else keeps a tool that is on from the model. */
function Narrowing() {
  const { preferences, server } = useSetup();
  const small = server.profile === "six" || server.profile === "shell";
  return (
    <>
      {preferences.mode === "read_only" && <Note tone="info" text={t.tools.readOnly} />}
      {small && <Note tone="info" text={t.tools.smallProfile} />}
    </>
  );
}

function Category({ category: { title, tools } }: { category: ToolCategory }) {
  const assistant = useStore(nextAssistant);
  const optional = tools.filter(({ essential }) => !essential);
  const names = optional.map(({ name }) => name);
  const allOn = optional.every(({ on }) => on);
  const action = optional.length > 1 && (
    <Button look="ghost" size="small" onClick={singleClick(() => attempt(switchTools(names, !allOn)))}>
      {allOn ? t.tools.allOff : t.tools.allOn}
    </Button>
  );
  return (
    <Group title={title} action={action}>
      <Rows>
        {tools.map((tool) => (
          <ToolRow key={tool.name} tool={tool} assistant={assistant} />
        ))}
      </Rows>
    </Group>
  );
}

function ToolRow({ tool, assistant }: { tool: Tool; assistant: Assistant | undefined }) {
  const { name, title, description, abilities = [], on, essential } = tool;
  const leftOut = !essential && assistant?.tools?.includes(name) === false;
  const heading = (
    <>
      {title}
      <code className="text-xs font-normal text-muted">{name}</code>
      {abilities
        .filter((ability) => ability === "changes" || ability === "runs" || ability === "sends")
        .map((ability) => (
          <Badge key={ability} tone={ability === "runs" ? "warn" : "accent"}>
            {t.tools.abilities[ability]}
          </Badge>
        ))}
      {leftOut && <Badge>{t.tools.leftOut}</Badge>}
    </>
  );
  return (
    <Row title={heading} detail={description}>
      {essential ? (
        <span className="text-xs text-muted">{t.tools.always}</span>
      ) : (
        <Switch aria-label={title} checked={on} onCheckedChange={(on) => attempt(switchTools([name], on))} />
      )}
    </Row>
  );
}

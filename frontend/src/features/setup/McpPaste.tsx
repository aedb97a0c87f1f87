import { useCallback, useId, useState } from "react";
import { host, type MCPCandidate, type MCPPaste } from "@/bridge";
import { t } from "@/i18n";
import { useFetched } from "@/state/useFetched";
import { Badge } from "@/ui/Badge";
import { Button } from "@/ui/Button";
import { Field } from "@/ui/Field";
import { Note } from "@/ui/Note";
import { Plain } from "@/ui/Plain";
import { useAction } from "@/ui/useAction";
import { useSettled } from "@/ui/useSettled";
import { Rows } from "./Group";
import { McpLaunch } from "./McpLaunch";

const example = `{
  "mcpServers": {
    "notes": { "command": "npx", "args": ["-y", "notes-server"] }
  }
}`;

async function preview(paste: MCPPaste) {
  return paste.text.trim() ? { ...(await host().PreviewMCP(paste)), paste } : undefined;
}

/** Adds the servers of a pasted configuration, once the user has seen what they would run. */
export function McpPaste({ onDone }: { onDone: () => void }) {
  const [paste, setPaste] = useState<MCPPaste>({ text: "" });
  const settled = useSettled(paste);
  const { value: shown, error } = useFetched(useCallback(() => preview(settled), [settled]));
  const adding = useAction();
  const id = useId();
  const seen = !error && shown?.paste === paste ? shown : undefined;

  async function add(servers: MCPCandidate[]) {
    await host().AddMCP(paste);
    // A server that cannot start says why in its own row.
    void Promise.allSettled(servers.filter(({ off }) => !off).map(({ name }) => host().RestartMCP(name)));
    onDone();
  }

  return (
    <form
      aria-label={t.mcp.add}
      className="space-y-3 text-sm"
      onSubmit={(event) => {
        event.preventDefault();
        if (seen && !adding.busy) adding.run(() => add(seen.servers));
      }}
    >
      <div className="space-y-1.5">
        <label htmlFor={id} className="block font-medium">
          {t.mcp.configuration}
        </label>
        <textarea
          id={id}
          autoFocus
          rows={7}
          spellCheck={false}
          placeholder={example}
          value={paste.text}
          onChange={(event) => setPaste({ ...paste, text: event.target.value })}
          className="block w-full rounded-lg border border-edge bg-raised px-2.5 py-2 font-mono text-xs -outline-offset-1"
        />
        <p className="text-xs text-muted">{t.mcp.pasteHint}</p>
      </div>
      {shown?.inputs?.map((input) => (
        <Field
          key={input.id}
          label={input.description || input.id}
          type={input.secret ? "password" : "text"}
          placeholder={input.default}
          value={paste.inputs?.[input.id] ?? ""}
          onChange={(event) =>
            setPaste({ ...paste, inputs: { ...paste.inputs, [input.id]: event.target.value } })
          }
        />
      ))}
      {shown && !error && (
        <Rows>
          {shown.servers.map((server) => (
            <Candidate key={server.name} server={server} />
          ))}
        </Rows>
      )}
      <div className="sticky bottom-0 space-y-3 bg-paper pt-2 pb-5">
        <Note tone="bad" text={error ?? adding.error} />
        <div className="flex justify-end gap-2">
          <Button onClick={onDone}>{t.common.cancel}</Button>
          <Button type="submit" look="primary" disabled={!seen} busy={adding.busy}>
            {t.mcp.addAndStart}
          </Button>
        </div>
      </div>
    </form>
  );
}

function Candidate({ server: { name, launch, off, replaces, warnings = [] } }: { server: MCPCandidate }) {
  return (
    <li className="space-y-2 px-3.5 py-2.5">
      <p className="flex flex-wrap items-center gap-x-2 font-medium wrap-anywhere">
        <Plain text={name} />
        {off && <Badge>{t.mcp.states.off}</Badge>}
        {replaces && <Badge tone="warn">{t.mcp.replaces}</Badge>}
      </p>
      <McpLaunch launch={launch} />
      {warnings.map((warning) => (
        <Note key={warning} tone="warn" text={warning} />
      ))}
    </li>
  );
}

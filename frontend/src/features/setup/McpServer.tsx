import { Play, RotateCw, Trash2 } from "lucide-react";
import { useCallback } from "react";
import { host, type MCPServer, type MCPState, type MCPTool } from "@/bridge";
import { t } from "@/i18n";
import { formatTime } from "@/i18n/format";
import { useFetched } from "@/state/useFetched";
import { Badge, type Tone } from "@/ui/Badge";
import { Button, IconButton } from "@/ui/Button";
import { Disclosure } from "@/ui/Disclosure";
import { Note } from "@/ui/Note";
import { Plain } from "@/ui/Plain";
import { Switch } from "@/ui/Switch";
import { useAction } from "@/ui/useAction";
import { McpLaunch } from "./McpLaunch";

const tones: Record<MCPState, Tone> = {
  off: "neutral",
  idle: "neutral",
  starting: "accent",
  running: "good",
  needs_sign_in: "warn",
  signing_in: "accent",
  failed: "bad",
};

interface Props {
  server: MCPServer;
  /** Goes up when the log may have grown. */
  version: number;
  onRemove: () => void;
}

export function McpServer({ server, version, onRemove }: Props) {
  const { name, launch, state, problem, tools } = server;
  const { run, error } = useAction();
  const idle = state === "idle";
  return (
    <li aria-label={name} className="space-y-1.5 px-3.5 py-2.5">
      <div className="flex items-center gap-1">
        <p className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 font-medium wrap-anywhere">
          <Plain text={name} />
          <span role="status" className="flex">
            <Badge tone={tones[state]}>{t.mcp.states[state]}</Badge>
          </span>
        </p>
        <SignIn server={server} run={run} />
        {state !== "off" && (
          <IconButton
            icon={idle ? Play : RotateCw}
            label={idle ? t.mcp.start(name) : t.mcp.restart(name)}
            onClick={() => run(() => host().RestartMCP(name))}
          />
        )}
        <IconButton icon={Trash2} label={t.mcp.remove(name)} onClick={onRemove} />
        <Switch
          aria-label={t.mcp.use(name)}
          checked={state !== "off"}
          onCheckedChange={(on) => run(() => host().SwitchMCP(name, on))}
        />
      </div>
      <Note tone="bad" text={problem ?? error} />
      {state === "signing_in" && <Note tone="info" text={t.mcp.signingIn} />}
      <Disclosure summary={t.mcp.configuration}>
        <div className="py-1.5">
          <McpLaunch launch={launch} />
        </div>
      </Disclosure>
      {tools.length > 0 && (
        <Disclosure summary={t.mcp.tools(tools.length)}>
          <Tools tools={tools} />
        </Disclosure>
      )}
      <Disclosure summary={t.mcp.log}>
        <Log name={name} version={version} />
      </Disclosure>
    </li>
  );
}

function SignIn({ server, run }: { server: MCPServer; run: (work: () => Promise<unknown>) => void }) {
  const { name, state, signed_in } = server;
  const [label, work] =
    state === "needs_sign_in"
      ? [t.mcp.signIn, () => host().SignInMCP(name)]
      : [
          state === "signing_in" ? t.common.cancel : signed_in && t.mcp.signOut,
          () => host().SignOutMCP(name),
        ];
  return (
    label && (
      <Button size="small" onClick={() => run(work)}>
        {label}
      </Button>
    )
  );
}

function Tools({ tools }: { tools: MCPTool[] }) {
  return (
    <>
      <p className="mt-1.5 text-xs text-muted">{t.mcp.ownWords}</p>
      <ul className="space-y-1.5 py-1.5 wrap-anywhere">
        {tools.map(({ name, description, problem }) => (
          <li key={name}>
            <code>
              <Plain text={name} />
            </code>
            <p className="text-xs whitespace-pre-line text-muted">
              <Plain text={description} multiline />
            </p>
            <Note tone="warn" text={problem} />
          </li>
        ))}
      </ul>
    </>
  );
}

function Log({ name, version }: { name: string; version: number }) {
  const { value: lines, error } = useFetched(
    useCallback(() => host().MCPLog(name), [name]),
    version,
  );
  if (error) return <Note tone="bad" text={error} />;
  if (!lines?.length) return <p className="py-1.5 text-xs text-muted">{lines && t.mcp.emptyLog}</p>;
  return (
    // A reversed column stays at its end as it grows, until the user scrolls up.
    <div
      role="log"
      aria-label={t.mcp.log}
      tabIndex={0}
      className="my-1.5 flex max-h-56 flex-col-reverse overflow-y-auto rounded-lg bg-wash px-3 py-2"
    >
      <div className="font-mono text-xs whitespace-pre-wrap wrap-anywhere">
        {lines.map(({ at, from, text }, index) => (
          <p key={index}>
            <span className="text-muted">
              <Plain text={`${formatTime(at)} ${from} `} />
            </span>
            <Plain text={text} multiline />
          </p>
        ))}
      </div>
    </div>
  );
}

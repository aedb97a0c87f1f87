import type { MCPLaunch } from "@/bridge";
import { t } from "@/i18n";
import { Plain } from "@/ui/Plain";

/** All that is run or reached for a server. */
export function McpLaunch({ launch }: { launch: MCPLaunch }) {
  const { command, program, folder, url, variables = [], headers = [] } = launch;
  const lines = {
    command,
    program,
    folder,
    url,
    variables: variables.map(({ name, value }) => `${name}=${value}`).join("\n"),
    headers: headers.map(({ name, value }) => `${name}: ${value}`).join("\n"),
  };
  return (
    <dl className="grid grid-cols-[auto_1fr] gap-x-3 gap-y-1 text-xs">
      {(Object.keys(lines) as (keyof typeof lines)[]).map(
        (part) =>
          lines[part] && (
            <div key={part} className="contents">
              <dt className="text-muted">{t.mcp.launch[part]}</dt>
              <dd className="font-mono whitespace-pre-wrap wrap-anywhere">
                <Plain text={lines[part]} multiline />
              </dd>
            </div>
          ),
      )}
    </dl>
  );
}

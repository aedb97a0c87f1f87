import { host, type MCPServer } from "@/bridge";
import { t } from "@/i18n";
import { formatMoment } from "@/i18n/format";
import { Button } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { Plain } from "@/ui/Plain";
import { useAction } from "@/ui/useAction";
import { Group, Row, Rows } from "./Group";

/** The tools that run without a card. */
export function McpGrants({ servers }: { servers: MCPServer[] }) {
  const revoking = useAction();
  const grants = servers.flatMap(({ name: server, tools }) =>
    tools.flatMap(({ name: tool, alias, granted }) => (granted ? [{ server, tool, alias, granted }] : [])),
  );
  return (
    <Group title={t.mcp.grants} lead={grants.length === 0 ? t.mcp.noGrants : t.mcp.grantsLapse}>
      <Note tone="bad" text={revoking.error} />
      {grants.length > 0 && (
        <Rows>
          {grants.map(({ server, tool, alias, granted }) => (
            <Row
              key={alias}
              title={<Plain text={tool} />}
              detail={<Plain text={t.mcp.grantedOn(server, formatMoment(granted))} />}
            >
              <Button
                size="small"
                aria-label={t.mcp.revokeTool(tool, server)}
                onClick={() => revoking.run(() => host().RevokeMCPGrant(server, tool))}
              >
                {t.mcp.revoke}
              </Button>
            </Row>
          ))}
        </Rows>
      )}
    </Group>
  );
}

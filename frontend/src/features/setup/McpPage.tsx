import { Plus } from "lucide-react";
import { useState } from "react";
import { host, onMCPChanged, type MCPServer } from "@/bridge";
import { t } from "@/i18n";
import { useFetched } from "@/state/useFetched";
import { useNews } from "@/state/useNews";
import { Button } from "@/ui/Button";
import { Confirm } from "@/ui/Confirm";
import { Dialog } from "@/ui/Dialog";
import { Note } from "@/ui/Note";
import { Group, Rows } from "./Group";
import { McpGrants } from "./McpGrants";
import { McpPaste } from "./McpPaste";
import { McpServer } from "./McpServer";
import { useRefocus } from "./useRefocus";

const fetchServers = () => host().MCPServers();

export function McpPage() {
  const version = useNews(onMCPChanged);
  const { value: servers, error } = useFetched(fetchServers, version);
  const [pasting, setPasting] = useState(false);
  const [doomed, setDoomed] = useState<MCPServer>();
  const add = useRefocus(pasting || Boolean(doomed));

  if (pasting) return <McpPaste onDone={() => setPasting(false)} />;
  return (
    <div className="space-y-5">
      <Note tone="bad" text={error} />
      <Group
        title={t.mcp.servers}
        lead={servers?.length === 0 ? t.mcp.empty : t.mcp.onDemand}
        action={
          <Button ref={add} icon={Plus} onClick={() => setPasting(true)}>
            {t.mcp.add}
          </Button>
        }
      >
        {servers && servers.length > 0 && (
          <Rows>
            {servers.map((server) => (
              <McpServer
                key={server.name}
                server={server}
                version={version}
                onRemove={() => setDoomed(server)}
              />
            ))}
          </Rows>
        )}
      </Group>
      {servers && servers.length > 0 && <McpGrants servers={servers} />}
      {doomed && <Removal name={doomed.name} onClose={() => setDoomed(undefined)} />}
    </div>
  );
}

function Removal({ name, onClose }: { name: string; onClose: () => void }) {
  const { title, lead, confirm } = t.mcp.removing;
  return (
    <Dialog title={title} onClose={onClose} className="max-w-md">
      <Confirm
        warning={lead(name)}
        label={confirm}
        onConfirm={() => host().RemoveMCP(name).then(onClose)}
        onCancel={onClose}
      />
    </Dialog>
  );
}

import { Plus, ShieldCheck } from "lucide-react";
import { use } from "react";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { markLocalOnly } from "@/state/actions";
import { useSetup } from "@/state/store";
import { Button } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { baseName, shortPath } from "@/ui/path";
import { HomeContext } from "@/ui/PathText";
import { Plain } from "@/ui/Plain";
import { reveal } from "@/ui/reveal";
import { useAction } from "@/ui/useAction";
import { Folders } from "./Folders";
import { Group, Row, Rows } from "./Group";

export function FoldersPage() {
  return (
    <div className="space-y-6">
      <Folders />
      <LocalOnly />
    </div>
  );
}

/** The folders that never leave this PC, whether or not they are granted. */
function LocalOnly() {
  const { local_only: marked } = useSetup();
  const home = use(HomeContext);
  const action = useAction();
  const words = t.folders.localOnly;

  async function pick() {
    const folder = await host().PickFolder();
    if (folder) await markLocalOnly(folder, true);
  }

  return (
    <Group title={words.title} lead={words.lead}>
      {marked && (
        <Rows>
          {marked.map(({ path, warning }) => (
            <Row
              key={path}
              start={<ShieldCheck className="text-good" />}
              title={<Plain text={baseName(path)} />}
              detail={
                <>
                  <Plain text={shortPath(path, home)} />
                  <Note tone="warn" text={warning} className="mt-1.5" />
                </>
              }
            >
              <Button
                look="ghost"
                size="small"
                aria-label={words.unmarkNamed(reveal(baseName(path)))}
                onClick={() => action.run(() => markLocalOnly(path, false))}
              >
                {words.unmark}
              </Button>
            </Row>
          ))}
        </Rows>
      )}
      <Button icon={Plus} onClick={() => action.busy || action.run(pick)}>
        {words.mark}
      </Button>
      <Note tone="bad" text={action.error} />
    </Group>
  );
}

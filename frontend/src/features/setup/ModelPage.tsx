import { Trash2 } from "lucide-react";
import { useState } from "react";
import type { Server } from "@/bridge";
import { t } from "@/i18n";
import { forgetModel, saveConnection } from "@/state/actions";
import { modelKey, providerOf } from "@/state/models";
import { useSetup } from "@/state/store";
import { Button, IconButton } from "@/ui/Button";
import { singleClick } from "@/ui/click";
import { Disclosure } from "@/ui/Disclosure";
import { Note } from "@/ui/Note";
import { Plain } from "@/ui/Plain";
import { useAction } from "@/ui/useAction";
import { Row, Rows } from "./Group";
import { ModelSetup } from "./ModelSetup";

/** The model in use, below those that were in use before. */
export function ModelPage() {
  const setup = useSetup();
  const { earlier = [] } = setup;
  // The form starts afresh with each model that is taken from the list.
  const [taken, setTaken] = useState(0);
  const action = useAction();
  const take = (server: Server) => saveConnection({ server }).then(() => setTaken((n) => n + 1));
  return (
    <div className="space-y-4">
      {earlier.length > 0 && (
        <Disclosure className="border-b pb-4" summary={t.model.earlier(earlier.length)}>
          <div className="space-y-2 pt-2">
            <Rows>
              {earlier.map((server) => (
                <Row
                  key={modelKey(server)}
                  title={<Plain text={server.model} />}
                  detail={providerOf(server, setup) || t.model.local}
                >
                  <Button size="small" onClick={singleClick(() => action.run(() => take(server)))}>
                    {t.local.actions.use}
                  </Button>
                  <IconButton
                    icon={Trash2}
                    label={t.model.forget(server.model)}
                    onClick={singleClick(() => action.run(() => forgetModel(server)))}
                  />
                </Row>
              ))}
            </Rows>
            <p className="text-xs text-muted">{t.model.forgetHint}</p>
          </div>
        </Disclosure>
      )}
      <Note tone="bad" text={action.error} />
      <ModelSetup key={taken} saveLabel={t.model.save} />
    </div>
  );
}

import { Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { saveDescriber, setBlind } from "@/state/actions";
import { attempt, useSetup } from "@/state/store";
import { Button, IconButton } from "@/ui/Button";
import { Plain } from "@/ui/Plain";
import { Switch } from "@/ui/Switch";
import { Row, Rows } from "./Group";
import { ModelForm } from "./ModelForm";

/** The vision model, and whether the user's model needs it. */
export function Images() {
  const { server, vision: { server: describer, blind = [] } = {} } = useSetup();
  const [editing, setEditing] = useState(false);
  if (editing) {
    return (
      <ModelForm
        fallback={{ server: describer ?? { base_url: "", model: "", api: "auto" }, save: saveDescriber }}
        trial={{ run: (connection) => host().TestDescriber(connection), ...t.images.trial }}
        saveLabel={t.images.save}
        onSaved={() => setEditing(false)}
      >
        <Button look="ghost" onClick={() => setEditing(false)}>
          {t.common.cancel}
        </Button>
      </ModelForm>
    );
  }
  return (
    <Rows>
      {describer ? (
        <Row title={<Plain text={describer.model} />} detail={<Plain text={describer.base_url} />}>
          <IconButton icon={Pencil} label={t.images.change} onClick={() => setEditing(true)} />
          <IconButton icon={Trash2} label={t.images.forget} onClick={() => attempt(saveDescriber(null))} />
        </Row>
      ) : (
        <Row title={t.images.none}>
          <Button icon={Plus} onClick={() => setEditing(true)}>
            {t.images.choose}
          </Button>
        </Row>
      )}
      {server.model && (
        <Row title={t.images.blind(server.model)} detail={t.images.blindHint}>
          <Switch
            aria-label={t.images.blind(server.model)}
            checked={blind.includes(server.model)}
            onCheckedChange={(on) => attempt(setBlind(server.model, on))}
          />
        </Row>
      )}
    </Rows>
  );
}

import { ChevronDown } from "lucide-react";
import { useState } from "react";
import { host, type Connection } from "@/bridge";
import { t } from "@/i18n";
import { Button } from "@/ui/Button";
import { Field } from "@/ui/Field";
import { Menu } from "@/ui/Menu";
import { Note } from "@/ui/Note";
import { useAction } from "@/ui/useAction";

interface Props {
  connection: Connection;
  onChange: (model: string) => void;
}

/** A model's name, typed or picked from the server's own list. */
export function ModelField({ connection, onChange }: Props) {
  const [models, setModels] = useState<string[]>();
  const listing = useAction();
  const { base_url, model } = connection.server;

  function onOpenChange(open: boolean) {
    if (!open) setModels(undefined);
    else if (!listing.busy) listing.run(() => host().ListModels(connection).then(setModels));
  }

  return (
    <div className="space-y-2">
      <Field
        label={t.model.name}
        value={model}
        onChange={(event) => onChange(event.target.value)}
        beside={
          <Menu
            align="end"
            open={Boolean(models?.length)}
            onOpenChange={onOpenChange}
            options={(models ?? []).map((name) => ({ value: name, label: name }))}
            value={model}
            onChange={onChange}
          >
            <Button icon={ChevronDown} busy={listing.busy} disabled={!base_url.trim()}>
              {t.model.list}
            </Button>
          </Menu>
        }
      />
      <Note tone="bad" text={listing.error} />
      <Note tone="info" text={models?.length === 0 ? t.model.listEmpty : undefined} />
    </div>
  );
}

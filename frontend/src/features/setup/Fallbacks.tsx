import { ArrowUp, Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { host, type Connection, type Fallback } from "@/bridge";
import { t } from "@/i18n";
import { saveFallbacks } from "@/state/actions";
import { useSetup } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { Button, IconButton } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { Note } from "@/ui/Note";
import { Plain } from "@/ui/Plain";
import { useAction } from "@/ui/useAction";
import { ModelForm } from "./ModelForm";

const fetchModels = () => host().LocalModels();

/** The servers that a task turns to, in order. */
export function Fallbacks() {
  const { fallbacks = [] } = useSetup();
  // The index of the fallback in the form. One past the last is a new one.
  const [editing, setEditing] = useState<number>();
  const action = useAction();
  const downloaded = useFetched(fetchModels).value?.models ?? [];
  const change = (changed: Fallback[]) => action.busy || action.run(() => saveFallbacks(changed));

  if (editing !== undefined) {
    const before = fallbacks[editing];
    const save = ({ server, key }: Connection) => {
      // Leave to use one server is no leave to use another.
      const same = server.base_url === before?.server.base_url && server.model === before.server.model;
      return saveFallbacks(
        fallbacks.toSpliced(editing, 1, { server, key, allow_cloud: same && before.allow_cloud }),
      );
    };
    return (
      <ModelForm
        fallback={{ server: before?.server ?? { base_url: "", model: "", api: "auto" }, save }}
        saveLabel={t.fallbacks.save}
        onSaved={() => setEditing(undefined)}
      >
        <Button look="ghost" onClick={() => setEditing(undefined)}>
          {t.common.cancel}
        </Button>
      </ModelForm>
    );
  }
  return (
    <div className="space-y-3">
      <ol className="divide-y overflow-hidden rounded-xl border bg-raised text-sm">
        {fallbacks.length === 0 && <li className="px-3.5 py-3 text-muted">{t.fallbacks.empty}</li>}
        {fallbacks.map((fallback, index) => {
          const { model, base_url, file } = fallback.server;
          const others = fallbacks.toSpliced(index, 1);
          return (
            <li key={index} className="space-y-2 px-3.5 py-2.5">
              <div className="flex items-center gap-1">
                <span className="min-w-0 flex-1 font-medium wrap-anywhere">
                  <Plain text={model} />
                  <span className="block text-xs font-normal text-muted">
                    <Plain text={file ?? base_url} />
                  </span>
                </span>
                {index > 0 && (
                  <IconButton
                    icon={ArrowUp}
                    label={t.fallbacks.earlier(model)}
                    onClick={() => change(others.toSpliced(index - 1, 0, fallback))}
                  />
                )}
                {!file && (
                  <IconButton
                    icon={Pencil}
                    label={t.fallbacks.edit(model)}
                    onClick={() => setEditing(index)}
                  />
                )}
                <IconButton icon={Trash2} label={t.fallbacks.remove(model)} onClick={() => change(others)} />
              </div>
              {!file && (
                <label className="flex cursor-pointer items-center gap-2.5 text-muted">
                  <Checkbox
                    checked={fallback.allow_cloud ?? false}
                    onCheckedChange={(on) =>
                      change(fallbacks.with(index, { ...fallback, allow_cloud: on === true }))
                    }
                  />
                  {t.fallbacks.allowCloud}
                </label>
              )}
            </li>
          );
        })}
      </ol>
      <div className="flex flex-wrap gap-2">
        <Button icon={Plus} onClick={() => setEditing(fallbacks.length)}>
          {t.fallbacks.add}
        </Button>
        {downloaded
          .filter(({ file }) => file && fallbacks.every(({ server }) => server.file !== file))
          .map(({ file, title }) => (
            <Button
              key={file}
              icon={Plus}
              onClick={() =>
                change([...fallbacks, { server: { file, model: title, base_url: "", api: "auto" } }])
              }
            >
              {t.fallbacks.addDownloaded(title)}
            </Button>
          ))}
      </div>
      <Note tone="bad" text={action.error} />
      {fallbacks.length > 0 && <p className="text-xs text-muted">{t.fallbacks.cloudHint}</p>}
    </div>
  );
}

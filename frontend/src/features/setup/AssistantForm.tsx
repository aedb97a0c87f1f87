import { ChevronDown } from "lucide-react";
import { useId } from "react";
import type { Assistant, AssistantModel } from "@/bridge";
import { t } from "@/i18n";
import { saveAssistant } from "@/state/assistants";
import { placeOf, providerOf, savedModels } from "@/state/models";
import { useSetup } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { Button } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { Choice } from "@/ui/Choice";
import { Field } from "@/ui/Field";
import { Menu } from "@/ui/Menu";
import { Note } from "@/ui/Note";
import { Plain } from "@/ui/Plain";
import { useAction } from "@/ui/useAction";
import { fetchTools } from "./Tools";

/** The host's limit on a name, in characters. */
export const maxName = 40;

interface Props {
  assistant: Assistant;
  onChange: (assistant: Assistant) => void;
  onDone: () => void;
}

export function AssistantForm({ assistant, onChange, onDone }: Props) {
  const { name, purpose = "", instructions = "", model, tools } = assistant;
  const change = (part: Partial<Assistant>) => onChange({ ...assistant, ...part });
  const saving = useAction();
  const id = useId();
  return (
    <form
      aria-label={assistant.id ? t.assistants.edit(name) : t.assistants.add}
      className="space-y-4 text-sm"
      onSubmit={(event) => {
        event.preventDefault();
        if (!saving.busy) saving.run(() => saveAssistant(assistant).then(onDone));
      }}
    >
      <div className="grid grid-cols-[1fr_2fr] gap-3">
        <Field
          autoFocus
          label={t.assistants.name}
          value={name}
          onChange={(event) => change({ name: event.target.value })}
        />
        <Field
          label={t.assistants.purpose}
          placeholder={t.assistants.purposeExample}
          value={purpose}
          onChange={(event) => change({ purpose: event.target.value })}
        />
      </div>
      <div className="space-y-1.5">
        <label htmlFor={id} className="block font-medium">
          {t.assistants.instructions}
        </label>
        <textarea
          id={id}
          rows={6}
          placeholder={t.assistants.instructionsExample}
          value={instructions}
          onChange={(event) => change({ instructions: event.target.value })}
          className="block w-full rounded-lg border border-edge bg-raised px-2.5 py-2 -outline-offset-1"
        />
      </div>
      <OwnModel model={model} onChange={(model) => change({ model })} />
      <OwnTools tools={tools} onChange={(tools) => change({ tools })} />
      <div className="sticky bottom-0 space-y-3 bg-paper pt-2 pb-5">
        <Note tone="bad" text={saving.error} />
        <div className="flex justify-end gap-2">
          <Button onClick={onDone}>{t.common.cancel}</Button>
          <Button type="submit" look="primary" disabled={!name.trim()} busy={saving.busy}>
            {t.assistants.save}
          </Button>
        </div>
      </div>
    </form>
  );
}

const keyOf = (model: AssistantModel | undefined) => JSON.stringify([model?.server, model?.name]);

function OwnModel({
  model,
  onChange,
}: {
  model?: AssistantModel;
  onChange: (model?: AssistantModel) => void;
}) {
  const setup = useSetup();
  const id = useId();
  const options = [
    { model: undefined, label: t.assistants.anyModel, detail: setup.server.model },
    ...savedModels(setup).map((server) => ({
      model: { server: placeOf(server), name: server.model },
      label: server.model,
      detail: providerOf(server, setup) || t.model.local,
    })),
  ].map((option) => ({ ...option, value: keyOf(option.model) }));
  // Leave to use one model is no leave to use another.
  const choose = (key: string) =>
    key === keyOf(model) || onChange(options.find(({ value }) => value === key)?.model);
  return (
    <div className="space-y-1.5">
      <p id={id} className="font-medium">
        {t.model.name}
      </p>
      <Menu align="start" options={options} value={keyOf(model)} onChange={choose}>
        <Button id={`${id}-value`} aria-labelledby={`${id} ${id}-value`} className="w-80 justify-between!">
          <span className="truncate font-normal">
            <Plain text={model?.name ?? t.assistants.anyModel} />
          </span>
          <ChevronDown className="text-muted" />
        </Button>
      </Menu>
      {model ? (
        <label className="flex cursor-pointer items-center gap-2.5 pt-1 text-muted">
          <Checkbox
            checked={model.allow_cloud ?? false}
            onCheckedChange={(on) => onChange({ ...model, allow_cloud: on === true })}
          />
          {t.assistants.allowCloud}
        </label>
      ) : (
        <p className="text-xs text-muted">{t.assistants.modelHint}</p>
      )}
    </div>
  );
}

function OwnTools({ tools, onChange }: { tools?: string[]; onChange: (tools?: string[]) => void }) {
  const { value = [], error } = useFetched(fetchTools);
  const categories = value
    .map((category) => ({ ...category, tools: category.tools.filter(({ essential }) => !essential) }))
    .filter(({ tools }) => tools.length > 0);
  const every = categories.flatMap(({ tools }) => tools.map(({ name }) => name));
  const tick = (names: string[], on: boolean) =>
    onChange([...(tools ?? []).filter((name) => !names.includes(name)), ...(on ? names : [])]);
  return (
    <div className="space-y-2">
      <Choice
        label={t.assistants.tools}
        value={tools ? "some" : "all"}
        options={[
          { value: "all", label: t.assistants.allTools },
          { value: "some", label: t.assistants.someTools },
        ]}
        onChange={(which) => onChange(which === "all" ? undefined : every)}
      />
      <Note tone="bad" text={error} />
      {tools && (
        <div className="divide-y rounded-xl border bg-raised">
          {categories.map(({ id, title, tools: members }) => {
            const names = members.map(({ name }) => name);
            const ticked = names.filter((name) => tools.includes(name)).length;
            return (
              <div key={id} role="group" aria-label={title} className="space-y-1.5 px-3.5 py-2.5">
                <label className="flex w-fit cursor-pointer items-center gap-2.5 font-medium">
                  <Checkbox
                    checked={ticked === names.length || (ticked > 0 && "indeterminate")}
                    onCheckedChange={(on) => tick(names, on === true)}
                  />
                  {title}
                </label>
                <div className="grid grid-cols-2 gap-1.5 pl-6.5">
                  {members.map(({ name, title, description, on }) => (
                    <label
                      key={name}
                      title={description}
                      className="flex cursor-pointer items-center gap-2.5"
                    >
                      <Checkbox
                        checked={tools.includes(name)}
                        onCheckedChange={(on) => tick([name], on === true)}
                      />
                      {title}
                      {!on && <span className="text-xs text-muted">{t.assistants.off}</span>}
                    </label>
                  ))}
                </div>
              </div>
            );
          })}
        </div>
      )}
    </div>
  );
}

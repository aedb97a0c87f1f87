import { Copy, Pencil, Plus, RotateCcw, Trash2 } from "lucide-react";
import { useState } from "react";
import { create } from "zustand";
import type { Assistant } from "@/bridge";
import { t } from "@/i18n";
import { chooseAssistant, defaultAssistant, deleteAssistant, nextAssistant } from "@/state/assistants";
import { useSetup, useStore } from "@/state/store";
import { Avatar } from "@/ui/Avatar";
import { Badge } from "@/ui/Badge";
import { Button, IconButton } from "@/ui/Button";
import { Confirm } from "@/ui/Confirm";
import { Dialog } from "@/ui/Dialog";
import { Plain } from "@/ui/Plain";
import { AssistantForm, maxName } from "./AssistantForm";
import { Row, Rows } from "./Group";
import { useRefocus } from "./useRefocus";

/** The assistant in the form. It outlasts the page, so that closing Settings loses no instructions. */
const useEdited = create<{ edited?: Assistant }>(() => ({}));
const edit = (edited: Assistant | undefined) => useEdited.setState({ edited });

/** Returns an unsaved copy, under a name that is free and short enough. */
function copyOf({ name, purpose, instructions, model, tools }: Assistant, all: Assistant[]): Assistant {
  for (let n = 2; ; n++) {
    const free = `${[...name].slice(0, maxName - 3).join("")} ${n}`;
    if (all.every((other) => other.name.toLowerCase() !== free.toLowerCase()))
      return { id: "", name: free, purpose, instructions, model, tools };
  }
}

export function Assistants() {
  const { assistants = [] } = useSetup();
  const { edited } = useEdited();
  const [doomed, setDoomed] = useState<Assistant>();
  const add = useRefocus(Boolean(edited ?? doomed));

  if (edited) return <AssistantForm assistant={edited} onChange={edit} onDone={() => edit(undefined)} />;
  return (
    <div className="space-y-3">
      <Rows>
        <Row start={<Avatar name={undefined} large />} title={t.name} detail={t.assistants.standard}>
          <Use id={defaultAssistant} name={t.name} />
          <span className="w-23" />
        </Row>
        {assistants.map((assistant) => {
          const { id, name, starter, edited } = assistant;
          return (
            <Row
              key={id}
              start={<Avatar name={name} large />}
              title={<Title assistant={assistant} />}
              detail={assistant.purpose && <Plain text={assistant.purpose} />}
            >
              <Use id={id} name={name} />
              <IconButton icon={Pencil} label={t.assistants.edit(name)} onClick={() => edit(assistant)} />
              <IconButton
                icon={Copy}
                label={t.assistants.duplicate(name)}
                onClick={() => edit(copyOf(assistant, assistants))}
              />
              <IconButton
                icon={starter ? RotateCcw : Trash2}
                label={starter ? t.assistants.reset(name) : t.assistants.remove(name)}
                disabled={starter && !edited}
                className="disabled:opacity-40"
                onClick={() => setDoomed(assistant)}
              />
            </Row>
          );
        })}
      </Rows>
      <Button ref={add} icon={Plus} onClick={() => edit({ id: "", name: "" })}>
        {t.assistants.add}
      </Button>
      <p className="text-xs text-muted">{t.assistants.hint}</p>
      {doomed && <Removal assistant={doomed} onClose={() => setDoomed(undefined)} />}
    </div>
  );
}

function Title({ assistant: { name, model, tools } }: { assistant: Assistant }) {
  return (
    <>
      <Plain text={name} />
      {model && (
        <span className="text-xs font-normal text-muted">
          <Plain text={model.name} />
        </span>
      )}
      {tools && <Badge>{t.assistants.toolCount(tools.length)}</Badge>}
    </>
  );
}

/** Chooses an assistant for the open conversation. */
function Use({ id, name }: { id: string; name: string }) {
  const chosen = useStore((store) => (nextAssistant(store)?.id ?? defaultAssistant) === id);
  return (
    <Button
      size="small"
      aria-label={t.assistants.use(name)}
      aria-pressed={chosen}
      className="mr-1 min-w-16 aria-pressed:border-transparent aria-pressed:bg-accent/10! aria-pressed:text-accent"
      onClick={() => chooseAssistant(id)}
    >
      {chosen ? t.local.inUse : t.local.actions.use}
    </Button>
  );
}

function Removal({
  assistant: { id, name, starter },
  onClose,
}: {
  assistant: Assistant;
  onClose: () => void;
}) {
  const words = starter ? t.assistants.resetting : t.assistants.removing;
  return (
    <Dialog title={words.title} onClose={onClose} className="max-w-md">
      <Confirm
        warning={words.lead(name)}
        label={words.confirm}
        onConfirm={() => deleteAssistant(id).then(onClose)}
        onCancel={onClose}
      />
    </Dialog>
  );
}

import { Sparkles } from "lucide-react";
import { useState } from "react";
import { asError, host, type Surface } from "@/bridge";
import { t } from "@/i18n";
import { chosenAssistant } from "@/state/assistants";
import { focusComposer } from "@/state/focus";
import { liveTask, useStore } from "@/state/store";
import { Note } from "@/ui/Note";
import { StageContext, type Markdown } from "./context";
import { Draw } from "./Draw";
import { useFilled } from "./entries";
import { isHeldBack, problemOf } from "./problems";
import { defaultButton, flatten, type View } from "./view";

interface Props {
  conversation: string;
  surface: Surface;
  Markdown: Markdown;
}

/** Returns the values of bound fields. A box or a slider shows one even before it is touched, so that goes too. */
function valuesToSend(root: View, entered: Record<string, unknown>): Record<string, unknown> {
  const values: Record<string, unknown> = {};
  for (const { component, field, props } of flatten(root)) {
    if (!field?.slot.startsWith("/")) continue;
    if (field.slot in entered) values[field.slot] = entered[field.slot];
    else if (props.value === undefined && component === "CheckBox") values[field.slot] = false;
    else if (props.value === undefined && component === "Slider") values[field.slot] = props.min ?? 0;
  }
  return values;
}

/** A surface. Its dashed border and its caption, which stays in view, are the host's: no card or receipt has them. */
export function Frame({ conversation, surface, Markdown }: Props) {
  const { root, values, enter, markSent } = useFilled(conversation, surface);
  const live = useStore((store) => liveTask(store) !== undefined);
  const [sending, setSending] = useState(false);
  const [failure, setFailure] = useState<string>();
  const [held, setHeld] = useState<View>();

  function press(button: View) {
    if (!button.action || "url" in button.action) return;
    const heldBack = isHeldBack(button, root);
    setHeld(heldBack ? button : undefined);
    setFailure(undefined);
    if (heldBack) return;
    const { name, context } = button.action;
    const action = {
      name,
      context,
      surfaceId: surface.id,
      sourceComponentId: button.id,
      timestamp: new Date().toISOString(),
    };
    setSending(true);
    host()
      .Press({
        conversation,
        action,
        revision: surface.revision,
        scope: button.scope,
        values: valuesToSend(root, values),
        assistant: chosenAssistant(useStore.getState()),
      })
      .then(markSent)
      .then(focusComposer, (rejection: unknown) => setFailure(asError(rejection).message))
      .finally(() => setSending(false));
  }

  const waiting = live || sending;
  function submit() {
    const button = defaultButton(root);
    if (button && !waiting && !problemOf(button)) press(button);
  }

  const refusal = failure ?? (held && isHeldBack(held, root) ? t.surface.mend : undefined);
  const [only] = root.children;
  return (
    <section
      aria-label={t.surface.label}
      className="isolate overflow-clip rounded-2xl border border-dashed border-edge"
    >
      <p className="sticky top-0 z-10 flex items-center gap-1.5 bg-sunken px-4 py-1.5 text-xs text-muted">
        <Sparkles className="size-3.5!" />
        <span className="font-medium">{t.surface.label}</span>
        <span className="ml-auto pl-3 text-right">{t.surface.origin}</span>
      </p>
      <div className="isolate grid grid-cols-1 gap-3 p-4 contain-paint">
        {surface.warnings?.map((warning) => (
          <Note key={warning} tone="warn" text={warning} />
        ))}
        <StageContext
          value={{
            Markdown,
            Draw,
            enter,
            press,
            submit,
            waiting,
            insistent: held !== undefined,
            refusal,
          }}
        >
          {/* The frame is box enough for a card that would fill it. */}
          <Draw view={root.component === "Card" && only ? only : root} />
        </StageContext>
        <Note tone="bad" text={refusal} />
      </div>
    </section>
  );
}

import { useCallback, useId, useMemo, useRef, useState, type FormEvent } from "react";
import { host, type Permit, type Routine } from "@/bridge";
import { t } from "@/i18n";
import { closeDialog } from "@/state/dialog";
import { showRoutine } from "@/state/routines";
import { revise } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { parseDollars } from "@/ui/dollars";
import { Field } from "@/ui/Field";
import { Note } from "@/ui/Note";
import { useAction } from "@/ui/useAction";
import { Grant } from "./Grant";
import { planOf, triggerOf, type Plan } from "./plan";
import { When } from "./Status";
import { TriggerFields } from "./TriggerFields";

/** Makes a routine of a proposal, or changes one that exists. */
export function Editor({ routine }: { routine: Routine }) {
  const words = t.routines.form;
  const [draft, setDraft] = useState(routine);
  const [cap, setCap] = useState(String(routine.cap));
  const [plan, setPlan] = useState(() => planOf(routine, new Date()));
  // A trigger that the user left alone is saved as it came, since any other would start afresh.
  const [replanned, setReplanned] = useState(!routine.id);
  const { zone } = routine.trigger;
  const trigger = useMemo(
    () => (replanned ? triggerOf(plan, zone) : routine.trigger),
    [replanned, plan, zone, routine],
  );
  const preview = useFetched(
    useCallback(async () => trigger && host().PreviewRoutine({ ...routine, trigger }), [routine, trigger]),
  );
  const saving = useAction();
  const narrowing = useAction();
  const grantTitle = useRef<HTMLHeadingElement>(null);
  const id = useId();
  const dollars = parseDollars(cap) ?? NaN;

  function replan(change: Partial<Plan>) {
    setPlan((before) => ({ ...before, ...change }));
    setReplanned(true);
  }

  async function narrow(grant: Permit[]) {
    const worded = await host().PreviewRoutine({ ...routine, grant });
    setDraft((before) => ({ ...before, grant: worded.grant }));
  }

  function save(event: FormEvent) {
    event.preventDefault();
    if (!trigger || !(dollars > 0) || saving.busy) return;
    saving.run(async () => {
      const saved = await host().SaveRoutine({ ...draft, trigger, cap: dollars });
      revise();
      closeDialog();
      showRoutine(saved.id);
    });
  }

  return (
    <Dialog
      title={routine.id ? words.editTitle : t.routines.make}
      onClose={closeDialog}
      className="max-w-2xl"
    >
      <form onSubmit={save} className="flex min-h-0 flex-col">
        <div className="space-y-4 overflow-y-auto p-5">
          <div className="flex gap-3 *:last:max-w-52">
            <Field
              data-autofocus
              required
              label={words.name}
              value={draft.name}
              onChange={({ target }) => setDraft({ ...draft, name: target.value })}
            />
            <Field
              required
              inputMode="decimal"
              label={words.cap}
              hint={dollars > 0 ? undefined : words.badCap}
              aria-invalid={!(dollars > 0)}
              value={cap}
              onChange={({ target }) => setCap(target.value)}
            />
          </div>
          <div className="space-y-1.5">
            <label htmlFor={id} className="block text-sm font-medium">
              {words.request}
            </label>
            <textarea
              id={id}
              required
              rows={2}
              value={draft.request}
              onChange={({ target }) => setDraft({ ...draft, request: target.value })}
              className="block w-full rounded-lg border border-edge bg-raised px-2.5 py-1.5 text-sm -outline-offset-1"
            />
          </div>
          {!routine.id && (
            <div className="space-y-1.5">
              <h3 ref={grantTitle} tabIndex={-1} className="text-sm font-medium outline-none">
                {t.routines.grant}
              </h3>
              <Grant
                routine={draft}
                onNarrow={narrow}
                onRemove={(grant) => {
                  grantTitle.current?.focus();
                  narrowing.run(() => narrow(grant));
                }}
              />
              <Note tone="bad" text={narrowing.error} />
            </div>
          )}
          <TriggerFields plan={plan} zone={zone} onChange={replan} />
        </div>
        <div className="space-y-2 border-t px-5 py-3">
          <Note tone="bad" text={saving.error} />
          <div className="flex items-center gap-2">
            <div aria-live="polite" className="min-w-0 flex-1 text-sm text-warn wrap-anywhere *:text-ink">
              {preview.error ?? (preview.value && <When routine={preview.value} />)}
            </div>
            <Button onClick={closeDialog}>{t.common.cancel}</Button>
            <Button type="submit" look="primary" busy={saving.busy || narrowing.busy}>
              {routine.id ? words.save : words.create}
            </Button>
          </div>
        </div>
      </form>
    </Dialog>
  );
}

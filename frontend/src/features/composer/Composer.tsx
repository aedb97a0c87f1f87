import { ArrowUp, ChevronDown, Square } from "lucide-react";
import { useEffect, type KeyboardEvent, type MouseEvent, type RefObject } from "react";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { changePreferences, submit } from "@/state/actions";
import { attachmentsOf } from "@/state/attachments";
import { attempt, liveTask, setDraft, useSetup, useStore } from "@/state/store";
import { Button } from "@/ui/Button";
import { singleClick } from "@/ui/click";
import { sends } from "@/ui/keys";
import { Menu } from "@/ui/Menu";
import { modes } from "@/ui/modes";
import { useAction } from "@/ui/useAction";
import { AttachButton, Attachments } from "./Attachments";
import { onPaste, useDrop } from "./intake";
import { PlanSwitch } from "./PlanSwitch";

const round = "grid size-8 place-items-center rounded-full transition";

const keepFocus = (event: MouseEvent) => event.preventDefault();

export function Composer({ ref }: { ref: RefObject<HTMLTextAreaElement | null> }) {
  const current = useStore((store) => store.current);
  const draft = useStore((store) => store.drafts[store.current ?? ""] ?? "");
  const running = useStore((store) => liveTask(store)?.started.task);
  const { ready } = useSetup();
  const sending = useAction();
  const attachments = useStore(attachmentsOf);
  const dropping = useDrop();
  const whole = attachments.length > 0 ? attachments.every(({ id }) => id) : draft.trim() !== "";
  const canSend = ready && !running && !sending.busy && whole;
  const focus = () => ref.current?.focus();
  useEffect(() => ref.current?.focus(), [ref, current]);

  const send = () => {
    if (canSend) sending.run(() => submit(draft));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (!sends(event)) return;
    event.preventDefault();
    send();
  };

  return (
    <div className="shrink-0 rounded-2xl border bg-raised shadow-soft transition has-[textarea:focus]:border-edge">
      <Attachments attachments={attachments} onRemoved={focus} />
      {/* A hidden copy of the text gives the box its height, also when the window is resized. */}
      <div className="relative text-lg *:px-4 *:pt-3 *:pb-1 *:whitespace-pre-wrap *:wrap-anywhere">
        <div aria-hidden className="invisible max-h-[28vh] overflow-hidden">{`${draft} `}</div>
        <textarea
          ref={ref}
          aria-label={t.composer.label}
          placeholder={ready ? t.composer.placeholder : t.composer.needsModel}
          value={draft}
          onChange={(event) => setDraft(event.target.value, current)}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
          className="absolute inset-0 size-full resize-none outline-none"
        />
      </div>
      <div className="flex items-center gap-3 px-2.5 pt-0.5 pb-2.5">
        <AttachButton onPicked={focus} />
        <ModeMenu />
        <PlanSwitch />
        <p className="flex-1 text-right text-xs text-muted">
          {dropping ? t.images.drop : running && draft.trim() && t.composer.held}
        </p>
        {running ? (
          <button
            key="stop"
            type="button"
            aria-label={t.composer.stop}
            title={t.composer.stop}
            className={`${round} bg-ink text-paper hover:bg-ink/85`}
            onMouseDown={keepFocus}
            onClick={singleClick(() => attempt(host().Stop(running)))}
          >
            <Square className="size-3 fill-current" />
          </button>
        ) : (
          <button
            key="send"
            type="button"
            aria-label={t.composer.send}
            title={t.composer.send}
            disabled={!canSend}
            className={`${round} bg-accent text-on-accent enabled:hover:bg-accent/90 disabled:bg-wash disabled:text-muted`}
            onMouseDown={keepFocus}
            onClick={singleClick(send)}
          >
            <ArrowUp className="stroke-[2.25]" />
          </button>
        )}
      </div>
    </div>
  );
}

function ModeMenu() {
  const { mode } = useSetup().preferences;
  const chosen = modes().find(({ value }) => value === mode);
  return (
    <Menu
      align="start"
      options={modes()}
      value={mode}
      onChange={(mode) => attempt(changePreferences(() => ({ mode })))}
    >
      <Button
        look="ghost"
        size="small"
        icon={chosen?.icon}
        aria-label={t.composer.mode(chosen?.label ?? mode)}
      >
        {chosen?.label ?? mode}
        <ChevronDown className="size-3.5" />
      </Button>
    </Menu>
  );
}

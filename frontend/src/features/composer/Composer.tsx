import { ArrowUp, ListEnd, Square, type LucideIcon } from "lucide-react";
import { useEffect, type KeyboardEvent, type ReactNode } from "react";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { submit } from "@/state/actions";
import { attachmentsOf, isReady } from "@/state/attachments";
import { takeDraft } from "@/state/draft";
import { composerBox, focusComposer } from "@/state/focus";
import { enqueue, reopenLast } from "@/state/queue";
import { attempt, liveTask, setDraft, useSetup, useStore } from "@/state/store";
import { singleClick } from "@/ui/click";
import { GrowingText } from "@/ui/GrowingText";
import { sends } from "@/ui/keys";
import { onDemand } from "@/ui/onDemand";
import { useAction } from "@/ui/useAction";
import { AttachButton, Attachments } from "./Attachments";
import { Brainstorming } from "./Brainstorming";
import { dismissReply, mayBeCommand, runCommand, useReply } from "./commands";
import { Completions } from "./Completions";
import { DropZone } from "./DropZone";
import { onPaste } from "./intake";
import { KeptLocal } from "./KeptLocal";
import { ModeSwitch } from "./ModeSwitch";
import { PlanSwitch } from "./PlanSwitch";
import { Queue } from "./Queue";
import { useCompletion } from "./useCompletion";

const CommandReply = onDemand(async () => (await import("./CommandReply")).CommandReply);
const Meter = onDemand(async () => (await import("./Meter")).Meter);

/** Its children are further controls, which stand before Send. */
export function Composer({ children }: { children?: ReactNode }) {
  const current = useStore((store) => store.current);
  const draft = useStore((store) => store.drafts[store.current ?? ""] ?? "");
  const running = useStore((store) => liveTask(store)?.started.task);
  const attachments = useStore(attachmentsOf);
  const { ready } = useSetup();
  const sending = useAction();
  const reply = useReply(({ reply }) => (reply?.conversation === current ? reply : undefined));
  const whole = attachments.length > 0 ? attachments.every(isReady) : draft.trim() !== "";
  const canSend = ready && !sending.busy && whole;
  useEffect(focusComposer, [current]);

  const sendRequest = (text: string) => {
    if (!canSend) return false;
    if (reply?.result) dismissReply();
    if (running && current) enqueue(current, takeDraft(text));
    else sending.run(() => submit(text));
    return true;
  };
  const send = () => (mayBeCommand(draft) ? runCommand(draft, sendRequest) : sendRequest(draft));
  const { offer, active, point, press, setCaret, aria } = useCompletion(draft, sendRequest);
  const onKeyDown = (event: KeyboardEvent) => {
    if (press(event) || (event.key === "ArrowUp" && !draft && current && reopenLast(current))) {
      event.preventDefault();
    } else if (sends(event)) {
      event.preventDefault();
      send();
    } else if (event.key === "Escape" && !event.nativeEvent.isComposing && dismissReply()) {
      event.preventDefault();
    }
  };

  const placeholder = running ? t.composer.meanwhile : t.composer.placeholder;
  return (
    <div className="relative shrink-0">
      {offer && <Completions offer={offer} active={active} onPoint={point} />}
      {reply && <CommandReply reply={reply} />}
      {current && <Queue conversation={current} running={Boolean(running)} onChanged={focusComposer} />}
      {current && <KeptLocal conversation={current} />}
      <div className="rounded-2xl border bg-raised shadow-soft transition has-[textarea:focus]:border-edge">
        <Brainstorming conversation={current} />
        <Attachments attachments={attachments} onRemoved={focusComposer} />
        <GrowingText
          tallest="max-h-[28vh]"
          ref={composerBox}
          aria-label={t.composer.label}
          aria-autocomplete="list"
          {...aria}
          placeholder={ready ? placeholder : t.composer.needsModel}
          value={draft}
          onChange={({ target }) => {
            setDraft(target.value, current);
            setCaret(target.selectionStart);
          }}
          onSelect={({ currentTarget }) => setCaret(currentTarget.selectionStart)}
          onBlur={() => setCaret(0)}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
        />
        <div className="flex items-center gap-1 px-2.5 pt-0.5 pb-2.5">
          <AttachButton onPicked={focusComposer} />
          <ModeSwitch />
          <PlanSwitch />
          <span className="flex-1" />
          {current && <Meter key={current} conversation={current} />}
          {children}
          {(!running || whole) && (
            <Round
              icon={running ? ListEnd : ArrowUp}
              label={running ? t.queue.add : t.composer.send}
              disabled={!canSend && !mayBeCommand(draft)}
              look="bg-accent text-on-accent *:stroke-[2.25]! enabled:hover:bg-accent/90 disabled:bg-wash disabled:text-muted"
              onPress={send}
            />
          )}
          {running && (
            <Round
              icon={Square}
              label={t.composer.stop}
              look="bg-ink text-paper *:size-3! *:fill-current hover:bg-ink/85"
              onPress={() => attempt(host().Stop(running))}
            />
          )}
        </div>
      </div>
      <DropZone />
    </div>
  );
}

interface RoundProps {
  icon: LucideIcon;
  label: string;
  look: string;
  disabled?: boolean;
  onPress: () => void;
}

/** A button that leaves the focus in the text box. */
function Round({ icon: Icon, label, look, disabled, onPress }: RoundProps) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      disabled={disabled}
      className={`ml-1 grid size-8 shrink-0 place-items-center rounded-full transition ${look}`}
      onMouseDown={(event) => event.preventDefault()}
      onClick={singleClick(onPress)}
    >
      <Icon />
    </button>
  );
}

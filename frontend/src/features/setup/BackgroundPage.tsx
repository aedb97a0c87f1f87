import { host, onBackgroundChanged, type Background } from "@/bridge";
import { t } from "@/i18n";
import { revise } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { useNews } from "@/state/useNews";
import { CopyButton } from "@/ui/CopyButton";
import { Note } from "@/ui/Note";
import { Switch } from "@/ui/Switch";
import { useAction } from "@/ui/useAction";
import { Group } from "./Group";
import { HotkeyField } from "./HotkeyField";

const fetchState = () => host().Background();

/** How Steward stays at hand. It shows what the system says, and asks again after each change. */
export function BackgroundPage() {
  const { value: state, error } = useFetched(fetchState, useNews(onBackgroundChanged));
  return (
    <div className="space-y-7">
      <Note tone="bad" text={error} />
      {state && (
        <>
          <Closing {...state} />
          <Login {...state} />
          {state.hotkey ? <Hotkey {...state} /> : <Shortcut {...state} />}
        </>
      )}
    </div>
  );
}

function useChange() {
  const { run, error } = useAction();
  return { error, change: (work: Promise<void>) => run(() => work.finally(revise)) };
}

function Closing({ tray, close_to_tray }: Background) {
  const { change, error } = useChange();
  return (
    <Group
      title={t.background.closeToTray}
      lead={t.background.closeToTrayLead}
      action={
        <Switch
          aria-label={t.background.closeToTray}
          checked={tray && close_to_tray}
          disabled={!tray}
          onCheckedChange={(on) => change(host().SetCloseToTray(on))}
        />
      }
    >
      {!tray && <Note tone="info" text={t.background.noTray} />}
      <Note tone="bad" text={error} />
    </Group>
  );
}

function Login({ tray, login, login_problem }: Background) {
  const { change, error } = useChange();
  return (
    <Group
      title={t.background.login}
      lead={tray ? t.background.loginLead : t.background.loginLeadNoTray}
      action={
        <Switch
          aria-label={t.background.login}
          checked={login === "on"}
          onCheckedChange={(on) => change(host().SetStartAtLogin(on))}
        />
      }
    >
      {(login === "disabled" || login === "other") && <Note tone="info" text={t.background[login]} />}
      <Note tone="bad" text={error ?? login_problem} />
    </Group>
  );
}

function Hotkey({ hotkey = "", hotkey_problem }: Background) {
  const { change, error } = useChange();
  const choose = (keys: string) => change(host().SetHotkey(keys));
  return (
    <Group
      title={t.background.hotkey}
      lead={t.background.hotkeyLead}
      action={
        <Switch
          aria-label={t.background.hotkey}
          checked={hotkey !== "off"}
          onCheckedChange={(on) => choose(on ? "" : "off")}
        />
      }
    >
      {hotkey !== "off" && <HotkeyField keys={hotkey} onChoose={choose} />}
      <Note tone="bad" text={error ?? hotkey_problem} />
    </Group>
  );
}

function Shortcut({ command }: Background) {
  return (
    <Group title={t.background.hotkey} lead={t.background.shortcutLead}>
      <div className="flex items-center gap-2 rounded-lg border bg-raised py-1 pr-1 pl-3">
        <code className="min-w-0 flex-1 font-mono text-xs wrap-anywhere">{command}</code>
        <CopyButton text={command} label={t.background.copy} />
      </div>
    </Group>
  );
}

import type { KeyboardEvent } from "react";
import { t } from "@/i18n";
import { Field } from "@/ui/Field";

/** Windows knows a key by its letter. Where the layout gives none, the key's place stands in. */
const nameOf = ({ key, code }: KeyboardEvent) =>
  /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace(/^(Key|Digit)/, "");

/** Shows a combination of keys, and takes the next one that is pressed in it. */
export function HotkeyField({ keys, onChoose }: { keys: string; onChoose: (keys: string) => void }) {
  const press = (event: KeyboardEvent) => {
    // Tab, Shift+Tab and Escape keep their jobs.
    if (!event.ctrlKey && !event.altKey && !event.metaKey) return;
    if (event.repeat || /^(Control|Alt|Shift|Meta|OS)/.test(event.code)) return;
    event.preventDefault();
    event.stopPropagation();
    const held = { Win: event.metaKey, Ctrl: event.ctrlKey, Alt: event.altKey, Shift: event.shiftKey };
    const modifiers = Object.entries(held).flatMap(([name, down]) => (down ? [name] : []));
    onChoose([...modifiers, nameOf(event)].join("+"));
  };
  return (
    <div className="max-w-xs">
      <Field label={t.background.keys} hint={t.background.keysHint} value={keys} readOnly onKeyDown={press} />
    </div>
  );
}

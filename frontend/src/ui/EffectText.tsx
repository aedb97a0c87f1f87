import {
  AlarmClock,
  Bell,
  Brain,
  Eye,
  File,
  FilePen,
  Folder,
  Globe,
  Library,
  Repeat,
  SquareTerminal,
  Trash2,
  type LucideIcon,
} from "lucide-react";
import type { Effect, EffectKind, Shelf, ShelfEntry } from "@/bridge";
import { t } from "@/i18n";
import { CommandText } from "./command/CommandText";
import { PathText } from "./PathText";
import { Plain } from "./Plain";
import { ReminderText } from "./ReminderText";
import { RoutineTerms } from "./RoutineTerms";
import { sendInBrief } from "./send";
import { entryName } from "./verbs";

const icons: Partial<Record<EffectKind, LucideIcon>> = {
  read: Eye,
  replace: FilePen,
  trash: Trash2,
  persist: AlarmClock,
  notify: Bell,
  run: SquareTerminal,
  send: Globe,
};

const shelfIcons: Record<Shelf, LucideIcon> = {
  memory: Brain,
  knowledge: Library,
  reminders: AlarmClock,
  routines: Repeat,
};

export function EffectIcon({ effect }: { effect: Effect }) {
  const { entry, kind, folder } = effect;
  const Icon = entry ? shelfIcons[entry.shelf] : (icons[kind] ?? (folder ? Folder : File));
  return <Icon className="mt-0.5 text-muted" />;
}

/** Says what an effect is about: a reminder's words and time, an entry, a notification, a command, an address or a file. */
export function EffectText({ effect }: { effect: Effect }) {
  const { reminder, entry, notification, command, send } = effect;
  if (entry?.shelf === "routines") return <RoutineText entry={entry} />;
  if (reminder) return <ReminderText reminder={reminder} />;
  if (entry?.reminder) return <ReminderText reminder={entry.reminder} before={entry.before} />;
  if (entry) return <EntryText entry={entry} />;
  if (command) return <CommandText command={command} ending={effect.ending} />;
  if (send) {
    return (
      <span className="min-w-0 wrap-anywhere">
        <Plain text={sendInBrief(send)} />
      </span>
    );
  }
  if (notification) {
    return (
      <span className="min-w-0 wrap-anywhere">
        <Plain text={[notification.title, notification.message].filter(Boolean).join(" · ")} />
      </span>
    );
  }
  return <PathText path={effect.address ?? effect.to ?? effect.path ?? ""} />;
}

function RoutineText({ entry }: { entry: ShelfEntry }) {
  return (
    <span className="min-w-0 wrap-anywhere">
      <Plain text={entryName(entry)} />
      {entry.action === "add" && entry.routine && <RoutineTerms routine={entry.routine} />}
    </span>
  );
}

function EntryText({ entry }: { entry: ShelfEntry }) {
  const { title, text, section, was } = entry;
  return (
    <span className="min-w-0 wrap-anywhere">
      <Plain text={entryName(entry)} />
      <span className="text-muted">
        {section && <Plain text={` · ${section}`} />}
        {was && <Plain text={` · ${t.effects.was(was)}`} />}
      </span>
      {title && text && (
        <span className="block max-h-40 overflow-auto text-muted">
          <Plain text={text} multiline />
        </span>
      )}
    </span>
  );
}

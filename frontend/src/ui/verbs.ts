import type { Effect, ShelfEntry } from "@/bridge";
import { t } from "@/i18n";
import { folderOf } from "./path";
import { kindOf } from "./send";

/** True of a move that stays in its folder. */
export const isRename = ({ path = "", to }: Effect) => to !== undefined && folderOf(path) === folderOf(to);

/** What people know an entry by. */
export const entryName = ({ title, text, id }: ShelfEntry) => title ?? text ?? id;

/** The one change to a routine that a task can make is to pause or resume it. */
const switchesRoutine = ({ entry }: Effect) => entry?.shelf === "routines" && entry.action === "change";
const pauses = ({ entry }: Effect) => entry?.text === "paused";

/** Says in a word what an effect would do. */
export function willDo(effect: Effect): string {
  if (switchesRoutine(effect)) return pauses(effect) ? t.routines.pause : t.routines.resume;
  if (effect.entry) return t.effects.entries[effect.entry.shelf][effect.entry.action];
  if (effect.send) return t.send.kinds[kindOf(effect.send)];
  if (effect.restored) return t.effects.restore;
  return isRename(effect) ? t.effects.rename : t.effects.kinds[effect.kind];
}

/** Says in a word what an effect did. */
export function did(effect: Effect): string {
  if (switchesRoutine(effect)) return pauses(effect) ? t.routines.paused : t.routines.resumed;
  if (effect.entry) return t.effects.entered[effect.entry.shelf][effect.entry.action];
  if (effect.send) return t.send.done[kindOf(effect.send)];
  if (effect.restored) return t.effects.restored;
  return isRename(effect) ? t.effects.renamed : t.effects.done[effect.kind];
}

/** Says what a change's verb and path leave out. */
export function remarksOn({ files, retouched, lasting }: Effect): string[] {
  const remarks = [
    files && t.effects.files(files),
    retouched && t.effects.retouched,
    lasting && t.effects.lasting,
  ];
  return remarks.filter((remark) => typeof remark === "string");
}

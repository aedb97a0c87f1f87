import type { Conversation } from "@/bridge";
import { t } from "@/i18n";
import { formatDay } from "@/i18n/format";

/** Groups conversations under the local day of their last activity, after those that are pinned. */
export function groupByDay(conversations: Conversation[], now: Date): [string, Conversation[]][] {
  const yesterday = new Date(now.getFullYear(), now.getMonth(), now.getDate() - 1);
  const names = new Map([
    [now.toDateString(), t.sidebar.today],
    [yesterday.toDateString(), t.sidebar.yesterday],
  ]);
  const groups = new Map<string, Conversation[]>([[t.sidebar.pinned, []]]);
  for (const conversation of conversations) {
    const date = new Date(conversation.updated);
    const name = conversation.pinned ? t.sidebar.pinned : (names.get(date.toDateString()) ?? formatDay(date));
    const group = groups.get(name) ?? [];
    group.push(conversation);
    groups.set(name, group);
  }
  return [...groups].filter(([, group]) => group.length > 0);
}

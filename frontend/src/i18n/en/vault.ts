import type * as wire from "@/bridge";
import { formatNumber } from "@/i18n/format";
import { count } from "./count";

export const vault = {
  vault: {
    title: "Vault",
    lead: "What Steward deletes or replaces waits here, so that you can get it back.",
    empty: "The vault is empty",
    emptyHint: "When a task deletes a file or writes over one, the old one is kept here for you to restore.",
    fullness: "Room used",
    used: (size: string, cap: string) => `${size} of ${cap}`,
    holds: (n: number, days: number) => `${count(n, "item")} · kept for ${count(days, "day")}`,
    search: "Search the vault",
    noMatch: "No name or folder matches.",
    items: "Items",
    columns: { name: "Name", reason: "Why it is here", size: "Size" },
    reasons: {
      deleted: "Deleted",
      replaced: "Earlier version",
      undone: "Removed by Undo",
    } satisfies Record<wire.VaultReason, string>,
    expires: (wait: string) => `Expires ${wait}`,
    overdue: "About to expire",
    select: (name: string) => `Select ${name}`,
    selectAll: "Select all",
    selected: (n: number) => `${formatNumber(n)} selected`,
    restore: "Restore",
    restoreNamed: (name: string) => `Restore ${name}`,
    restored: (n: number) => `Restored ${count(n, "item")}.`,
    beside: (n: number) =>
      n === 1
        ? "One name was taken, so that item got a new one."
        : `${formatNumber(n)} names were taken, so those items got new ones.`,
    purge: "Delete for good",
    purgeNamed: (name: string) => `Delete ${name} for good`,
    purgeTitle: (n: number) => `Delete ${count(n, "item")} for good?`,
    purgeAll: "Empty the vault",
    purgeAllTitle: "Empty the vault?",
    purgeSize: (n: number, size: string) => `${count(n, "item")}, ${size} in all`,
    purgeWarning:
      "Nothing can bring this back. The tasks that put it here can then no longer be undone or redone in full.",
    caps: "Limits",
    capsTitle: "The vault's limits",
    capsLead:
      "Past either limit, the vault drops all the files of a task: undone tasks first, then the oldest.",
    days: "Days to keep",
    gigabytes: "Size in GB",
    save: "Save",
    lowerTitle: "Lower the limits?",
    lowerWarning: (days: number, cap: string) =>
      `Whatever is older than ${count(days, "day")}, or does not fit in ${cap}, is deleted for good at once. ` +
      "The tasks that put it here can then no longer be undone or redone in full.",
    lower: "Lower the limits",
  },
};

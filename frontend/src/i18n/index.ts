import { useSyncExternalStore } from "react";
import type { Language } from "@/bridge";
import { en } from "./en";
import { setLocale } from "./format";

/** The shape that every language's messages have. */
export type Messages = typeof en;

/** The messages in the window's language. It changes, so read it while rendering. */
export let t: Messages = en;

let shown: Language = "en";
let wanted: Language = "en";
const listeners = new Set<() => void>();

/** Loads a language's messages, and shows the window in it. */
export async function speak(language: Language): Promise<void> {
  wanted = language;
  if (language === shown) return;
  const messages = language === "zh-CN" ? (await import("./zh")).zh : en;
  if (language !== wanted) return;
  t = messages;
  shown = language;
  setLocale(language);
  document.documentElement.lang = language;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Renders again when the language changes. Needed only where no parent would: at the root, and under memo. */
export const useLanguage = () => useSyncExternalStore(subscribe, () => shown);

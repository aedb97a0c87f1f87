// "/assistant NAME" switches the conversation's assistant.
import { UserRound } from "lucide-react";
import { t } from "@/i18n";
import { chooseAssistant, defaultAssistant } from "@/state/assistants";
import { setDraft, showNotice, useStore } from "@/state/store";
import { matches } from "@/ui/search";
import type { Offer } from "./Completions";

function called(text: string) {
  const standard = { id: defaultAssistant, name: t.name, purpose: t.assistants.standard };
  const found = [standard, ...(useStore.getState().setup?.assistants ?? [])].filter(
    ({ id, name }) => id === text.trim() || matches(text, name),
  );
  // A whole name comes before the longer ones that contain it.
  return text.trim() ? found.toSorted((a, b) => a.name.length - b.name.length) : found;
}

export function switchAssistant(text: string): void {
  const [first] = called(text);
  if (first) chooseAssistant(first.id);
  else showNotice(t.assistants.unknown(text));
}

/** Offers the assistants for a draft that is the command and the start of a name. */
export function offerAssistants(draft: string): Offer | undefined {
  const [, text] = /^\/assistant (.*)$/i.exec(draft) ?? [];
  if (text === undefined) return undefined;
  const completions = called(text).map(({ id, name, purpose = "" }) => ({
    key: id,
    icon: UserRound,
    label: name,
    detail: purpose,
    choose() {
      setDraft("", useStore.getState().current);
      chooseAssistant(id);
    },
  }));
  return { title: t.settings.pages.assistants, completions, empty: t.assistants.unknown(text) };
}

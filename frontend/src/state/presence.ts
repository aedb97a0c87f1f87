// Whether the user can see the window, and what it shows when the host brings it to the front.
import { flushSync } from "react-dom";
import { host, onAway, onSummons, type Summons } from "@/bridge";
import { openConversation } from "./actions";
import { closeDialog } from "./dialog";
import { focusComposer } from "./focus";
import { attempt, useStore } from "./store";

/** True while the window is in the tray, which not every webview notices. */
let away = false;

const drawn = () => document.visibilityState === "visible";

function settle(): void {
  const visible = drawn() && !away;
  document.documentElement.toggleAttribute("data-unseen", !visible);
  useStore.setState({ visible });
}

// The host hears first: a card that sees the window return restarts its clock.
const reportVisibility = () => attempt(host().SetVisible(drawn()).finally(settle));

const reportFocus = () => away && attempt(host().Focused());

function obey({ conversation, compose, new_chat }: Summons): void {
  if (!conversation && !compose && !new_chat) return;
  // A field saves when it loses the focus, and being removed does not count as that.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  flushSync(() => {
    closeDialog();
    useStore.setState({ settings: undefined, page: undefined });
    if (conversation || new_chat) openConversation(conversation);
  });
  // A dialog that closes gives the focus back a moment later.
  if (!conversation) setTimeout(focusComposer);
}

/** Keeps the host and the page agreed on where the window is, until the returned function is called. */
export function followPresence(): () => void {
  const stopAway = onAway((now) => {
    away = now;
    settle();
  });
  const stopSummons = onSummons(obey);
  document.addEventListener("visibilitychange", reportVisibility);
  window.addEventListener("focus", reportFocus);
  reportVisibility();
  return () => {
    stopAway();
    stopSummons();
    document.removeEventListener("visibilitychange", reportVisibility);
    window.removeEventListener("focus", reportFocus);
  };
}

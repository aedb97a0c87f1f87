import type { Send } from "@/bridge";
import { t } from "@/i18n";

export type SendKind = "fetch" | "request" | "search" | "browser" | "mcp" | "clipboard";

export const kindOf = ({ channel, action, payload }: Send): SendKind =>
  channel ?? ((action ?? payload) ? "request" : "fetch");

/** Who is told. A host is spelled in ASCII, so that it cannot pass for another. */
export function recipientOf({ to, url }: Send): string {
  try {
    return to ?? new URL(url).host;
  } catch {
    return url;
  }
}

/** What is done, and to what: a method, a tool, or a step in the browser. */
export function actionOf({ channel, action = "", target }: Send): string {
  if (channel === "clipboard") return action === "read" ? t.send.pasting : t.send.copying;
  const verbs: Partial<Record<string, string>> = channel === "browser" ? t.send.actions : {};
  return [Object.hasOwn(verbs, action) ? verbs[action] : action, target].filter(Boolean).join(" ");
}

/** A send in one line, for where it has happened or is only named. */
export function sendInBrief(send: Send): string {
  if (send.channel === "clipboard") return send.payload?.slice(0, 200) ?? actionOf(send);
  const what = send.channel === "search" ? send.payload : actionOf(send);
  const byAddress = send.channel === undefined || send.action === "open";
  return [what, byAddress ? send.url : recipientOf(send)].filter(Boolean).join(" · ");
}

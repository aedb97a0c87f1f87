import type { Error as HostError } from "./protocol.gen";

/** Returns the protocol Error inside a rejection. Anything else becomes one with the code "failed". */
export function asError(rejection: unknown): HostError {
  const text = rejection instanceof Error ? rejection.message : String(rejection);
  try {
    const { code, message, obstacle } = JSON.parse(text) as Partial<HostError>;
    if (code && typeof message === "string") return { code, message, ...(obstacle && { obstacle }) };
  } catch {
    // Not the host's own refusal, so the text is all there is.
  }
  return { code: "failed", message: text };
}

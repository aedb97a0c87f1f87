import type * as wire from "@/bridge";

export const servers = {
  tuning: {
    effort: "Reasoning effort",
    efforts: { none: "None", low: "Low", medium: "Medium", high: "High" } satisfies Record<
      wire.Effort,
      string
    >,
    ownEffort: "Model’s default",
    window: "Context window",
    windowAsked: "Ask the server",
    windowHint:
      "In tokens. Ollama is told to use this size. Where a server names none, Steward assumes 32,000.",
    profile: "Tools",
    profiles: { full: "All", six: "Six basic ones", shell: "Shell only" } satisfies Record<
      wire.Profile,
      string
    >,
    adapters: "Mend malformed calls",
    adaptersHint: "For small models that write broken JSON, or put their calls in the text.",
  },
  fallbacks: {
    empty: "No fallbacks yet.",
    add: "Add a fallback",
    addDownloaded: (name: string) => `Add ${name}`,
    save: "Save fallback",
    edit: (name: string) => `Edit ${name}`,
    earlier: (name: string) => `Try ${name} earlier`,
    remove: (name: string) => `Remove ${name}`,
    allowCloud: "May take over from a local model, even if it is in the cloud",
    cloudHint: "Without that tick, a conversation with a local model never goes to the cloud.",
    switched: (model: string, host: string) => `Switched to ${model} at ${host}`,
  },
};

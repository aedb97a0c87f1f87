export const composer = {
  composer: {
    label: "Message",
    placeholder: "Ask Steward…",
    send: "Send",
    stop: "Stop",
    needsModel: "Choose a model to begin",
    held: "Send this when the task has ended, or stop it.",
    mode: (name: string) => `Mode: ${name}`,
  },
  modes: {
    ask: { label: "Ask", detail: "Every change waits for your approval." },
    auto: {
      label: "Auto",
      detail: "Changes that can be undone go ahead in your folders. The rest wait for you.",
    },
    read_only: { label: "Read only", detail: "Steward reads and answers, and changes nothing." },
  },
};

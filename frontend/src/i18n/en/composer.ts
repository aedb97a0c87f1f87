import { formatNumber } from "@/i18n/format";

export const composer = {
  composer: {
    label: "Message",
    placeholder: "Ask Steward, with @ for files and / for commands",
    send: "Send",
    stop: "Stop",
    needsModel: "Choose a model to begin",
    meanwhile: "Type your next request, and it waits its turn",
    mode: (name: string) => `Mode: ${name}`,
  },
  attachments: {
    attach: "Attach files",
    list: "Attachments",
    sent: "Attached files",
    folder: "Folder",
    pasted: "image.png",
    drop: "Drop files to attach them",
    remove: (name: string) => `Remove ${name}`,
    tooMany: {
      image: (n: number) => `A request can have ${n} images at most.`,
      file: (n: number) => `A request can have ${n} files at most. Attach their folder instead.`,
    },
    tooLarge: {
      image: (name: string, megabytes: number) =>
        `Cannot attach ${name}: it is larger than ${megabytes} MB. Save a smaller copy, and attach that.`,
      file: (name: string, megabytes: number) =>
        `Cannot attach ${name}: a pasted file can have ${megabytes} MB at most. Choose it with the paper clip instead.`,
    },
    unreadable: (name: string) => `Cannot attach ${name}: it cannot be read as a file.`,
  },
  mentions: {
    title: "Files in your folders",
    looking: "Looking…",
    none: "No file in your folders has such a name. The paper clip attaches one from elsewhere.",
  },
  commands: {
    title: "Commands",
    reply: "Result of the command",
    source: "Steward's own reply, not the model's",
    running: "Working on it…",
    current: "In force",
    dismiss: "Dismiss the result",
    stop: "Stop the command",
  },
  brainstorm: {
    name: "Brainstorming",
    detail: "Steward explores ideas and asks questions, and can change nothing.",
    end: "Stop brainstorming",
  },
  queue: {
    label: "Queue",
    add: "Add to the queue",
    waiting: (n: number) => (n === 1 ? "1 request waits for this task" : `${n} requests wait for this task`),
    paused: "The queue is paused",
    sendNext: "Send the next",
    first: "Move to the front",
    edit: "Edit in the composer",
    remove: "Take out of the queue",
  },
  followUps: {
    label: "Suggested follow-ups",
    moved: ["Show me what the folder holds now", "Is there anything else to tidy?"],
    read: ["List the key points in a table", "Save this as a file"],
    long: ["Make it shorter", "Give me an example", "Save this as a file"],
  },
  meter: {
    title: "Context and cost",
    label: (percent: number, price?: string) => `Context ${percent}% full${price ? `, ${price} spent` : ""}`,
    context: "Context",
    tokens: (used: number, of: number) => `${formatNumber(used)} of ${formatNumber(of)} tokens`,
    compacts: (limit: number) =>
      `From ${formatNumber(limit)} tokens on, the model sees a digest of the earlier messages.`,
    spent: "This conversation",
    nothing: "No model server was asked.",
    settings: "Usage and budgets",
  },
  modes: {
    ask: { label: "Ask", detail: "Every change waits for your approval." },
    auto: {
      label: "Auto",
      detail:
        "Changes and confined commands that can be undone go ahead in your folders. The rest wait for you.",
    },
    read_only: { label: "Read only", detail: "Steward reads and answers, and changes nothing." },
  },
};

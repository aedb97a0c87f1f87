import type * as wire from "@/bridge";
import { formatNumber } from "@/i18n/format";

export const agent = {
  plan: {
    label: "Plan",
    first: "Plan first",
    firstHint: "The model lays out its steps before it starts, and you see each one's progress.",
    progress: (ended: number, all: number) => `${ended} of ${all}`,
    changed: (times: number): string => (times === 1 ? "Changed once" : "Changed twice"),
    condition: (text: string) => `If ${text}`,
    parallel: "At once",
    stages: {
      waiting: "Waiting",
      running: "Running",
      done: "Done",
      skipped: "Skipped",
      failed: "Failed",
      answered: "Answered in words, with nothing done",
      unfinished: "Not finished",
    } satisfies Record<wire.Stage | "unfinished", string>,
  },
  subtask: {
    badge: "Subtask",
    steps: "Steps of the subtask",
    report: "Its report, unchecked",
  },
  compaction: {
    brief: "condensed earlier messages",
    summary: (messages: number) =>
      messages === 0
        ? "Shortened results that did not fit"
        : `Condensed ${formatNumber(messages)} earlier ${messages === 1 ? "message" : "messages"} to make room`,
    sizes: (before: number, after: number) =>
      `The request went from about ${formatNumber(before)} to ${formatNumber(after)} tokens. Nothing is deleted: the model can still search it all.`,
    overflow: "The server had refused it as too long.",
    digest: "What the model sees in their place",
  },
  question: {
    label: "The model asks",
    waiting: "Waiting for your answer",
    recommended: "Recommended",
    own: "Type your own answer",
    send: "Answer",
    leave: "Let it decide",
    stop: "Stop the task",
    caution: "Your answer goes to the model and approves nothing. Never give a password here.",
    takes: (clock: string) => `Takes the recommended answer in ${clock}`,
    unanswered: "No answer",
    serverAsks: (server: string) => `The MCP server “${server}” asks`,
    decline: "Decline",
    serverCaution: (server: string) =>
      `These are the words of “${server}”, not Steward's. Your answer goes to it and approves nothing. Never give a password here.`,
  },
};

import type * as wire from "@/bridge";
import { formatDollars, formatNumber } from "@/i18n/format";
import { count } from "./count";

export const library = {
  library: {
    title: "Library",
    lead: "What Steward can look up and what it keeps for you.",
    tabs: {
      knowledge: "Knowledge",
      memory: "Memory",
      wiki: "Wiki",
      skills: "Skills",
    },
  },
  knowledge: {
    empty: "Find anything in your files",
    emptyHint:
      "Add a folder, and ask things like “Where is my insurance renewal?”. The answer shows its source.",
    collections: "Collections",
    sources: "Sources",
    add: "Add",
    addHere: "Add more",
    addTitle: "Add to the library",
    addTo: (name: string) => `Add to ${name}`,
    kind: "What to add",
    kinds: {
      folder: {
        name: "Folder",
        label: "Folder's path",
        hint: "This grants the folder to Steward, which then follows its changes.",
      },
      file: { name: "Files", label: "Files' paths", hint: "One on each line. Their changes are followed." },
      text: { name: "Text", label: "Text to keep", hint: "It is kept with Steward's data." },
      url: { name: "Web pages", label: "Addresses", hint: "One on each line. Steward keeps a copy of each." },
    } satisfies Record<wire.SourceKind, unknown>,
    browse: "Browse…",
    textTitle: "Title",
    name: "Collection",
    nameHint: "A new name, or that of a collection that you have.",
    usualName: "Notes",
    firstUse:
      "Words can be searched at once. To search by meaning too, Steward downloads the models chosen in Settings → Search, once.",
    save: "Add to the library",
    tally: ({ files, passages, shared }: wire.Collection) =>
      `${count(files, "document")} · ${count(passages, "passage")}` +
      (shared ? ` · ${formatNumber(shared)} from other computers` : ""),
    standings: {
      ready: "Up to date",
      working: "Indexing",
      paused: "Paused",
      keywords: "By words only",
      shared: "Shared",
    },
    activities: {
      reading: "Reading files",
      downloading: "Downloading the search models",
      embedding: "Preparing search by meaning",
      summarising: "Writing summaries",
      linking: "Finding connections",
    } satisfies Record<Exclude<wire.Activity, "idle">, string>,
    of: (done: string, total: string) => `${done} of ${total}`,
    pause: "Pause",
    resume: "Resume",
    rescan: "Look for changes now",
    delete: "Remove the collection",
    deleteTitle: (name: string) => `Remove ${name}?`,
    remove: "Remove",
    removeNamed: (name: string) => `Remove ${name} from the collection`,
    removeTitle: "Remove this from the collection?",
    keepsFiles: "It will no longer be found. Your files stay as they are.",
    losesText: "Text that you typed or pasted here is deleted for good. Your files stay as they are.",
    files: "Files",
    filesOf: (name: string) => `Files in ${name}`,
    unreadable: (n: number) => `${formatNumber(n)} not read in full`,
    passedOver: (n: number) =>
      `Passed over: ${count(n, "file")} of other kinds, such as pictures, programs and key files. To search a picture of text, add it as a file.`,
    filter: "Filter by name",
    onlyTroubled: "Only those with problems",
    noFiles: "No files to show.",
    states: {
      waiting: "Waiting",
      readable: "By words",
      ready: "Ready",
      unreadable: "Not read",
    } satisfies Record<wire.IndexState, string>,
    remote: "On another computer",
    ask: "Ask or search the library",
    search: "Search",
    results: "Results",
    found: (n: number) => count(n, "result"),
    nothing: "Nothing was found. Try other words.",
    routes: {
      auto: "searched directly",
      direct: "searched directly",
      cascade: "searched files, wiki and memory",
      steps: "searched in several steps",
      tree: "searched the summaries",
      graph: "followed connections",
    } satisfies Record<wire.Route, string>,
    excerpts: {
      summary: "A model's summary",
      relation: "Connection",
      wiki: "Wiki",
      memory: "Memory",
    } satisfies Record<Exclude<wire.ExcerptKind, "passage">, string>,
    also: (names: string) => `Also in ${names}`,
    extras: {
      open: (on: number) => (on > 0 ? `Deeper search · ${formatNumber(on)} on` : "Deeper search"),
      title: (name: string) => `Deeper search in ${name}`,
      lead: "These use your chat model, so each is off until you tick it. The costs are estimates.",
      stages: {
        rewriting: {
          name: "Search in several steps",
          about: "For questions with several parts, the model writes better searches.",
          when: (cost: string) => `For each such question: ${cost}.`,
        },
        summaries: {
          name: "Summaries",
          about: "For broad questions, such as “What are the main themes?”.",
          when: (cost: string) => `Now: ${cost}. Later, only for what changes.`,
        },
        graph: {
          name: "Connections",
          about: "For questions on who is connected with what.",
          when: (cost: string) => `Now: ${cost}. Later, only for what changes.`,
        },
      },
      cost: ({ calls, tokens, cost }: wire.Estimate) =>
        `${count(calls, "call")}, ${count(tokens, "token")}, ` +
        (cost === undefined ? "price unknown" : formatDollars(cost)),
      destination: (model: string, host: string) => `The collection's text goes to ${model} at ${host}.`,
      unfinished: "Files are still being read, so the cost will be higher than this.",
      save: "Save",
    },
  },
};

export const home = {
  welcome: {
    title: "Welcome to Steward",
    lead: "Ask in plain words. Steward handles your files, documents and reminders, and you stay in charge.",
    promises: {
      preview: ["Preview", "See every change before it happens, and approve it once."],
      receipt: ["Receipt", "Steward checks the result on your disk, whatever the model claims."],
      undo: ["Undo", "Put everything back with one click."],
    } satisfies Record<string, [string, string]>,
    start: "Get started",
    step: (n: number, of: number) => `Step ${n} of ${of}`,
    modelTitle: "Choose a model",
    modelLead: "Use one that runs on this computer, or a provider with your own key.",
    foldersTitle: "Choose folders",
    foldersLead: "Steward may read inside these. It asks before it looks anywhere else.",
    next: "Continue",
    skip: "Skip for now",
    finish: "Start using Steward",
  },
  sample: {
    run: "Try the sample job",
    hint: "The sample job is a replay on sample files. It needs no model.",
    badge: "Replay",
    label: "A script stands in for the model. The card, the checks and undo are real.",
  },
  home: {
    title: "What can I take off your hands?",
    noModel: "Steward needs a model before it can take requests.",
    chooseModel: "Choose a model",
    ideas: {
      summarise: {
        label: "Summarise and file a PDF",
        request:
          "Summarise the newest PDF in my Downloads, file it under Reports, and remind me at five to send it.",
      },
      expenses: {
        label: "Make an expense sheet",
        request:
          "Turn the receipts in my Downloads into an expense sheet, with the date, seller and amount of each, and a total.",
      },
      compare: {
        label: "Compare contracts",
        request: "What changed between these two versions of the contract? ",
      },
      reconcile: {
        label: "Reconcile accounts",
        request: "Reconcile these bank exports, and list the payments that are in only one of them: ",
      },
      merge: { label: "Merge PDFs", request: "Merge these PDFs into one, in this order: " },
      photos: {
        label: "Rename photos",
        request: "Rename the photos in my Downloads by the date they were taken.",
      },
      tidy: { label: "Tidy my Downloads", request: "Sort my Downloads into folders by kind of file." },
      remind: { label: "Set a reminder", request: "Remind me tomorrow at nine to " },
    },
  },
};

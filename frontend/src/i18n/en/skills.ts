export const skills = {
  lead: "A skill is a recipe for a kind of job. It allows nothing by itself: every change still comes on a card.",
  awaits: "The workspace has instructions for assistants. They are not used until you trust it.",
  review: "Review",
  workspace: "From the workspace",
  own: "Your own",
  builtIn: "Built in",
  trust: (folder: string) => `Trust ${folder}`,
  trustHint: "Steward then follows its AGENTS.md and its skills, also when they change. Read them first.",
  instructions: "Instructions for every task in this workspace.",
  howToAdd: (folder: string) => `To add one, put its folder, with a SKILL.md in it, into ${folder}.`,
  read: (name: string) => `Read ${name}`,
  use: "Use",
  useNamed: (name: string) => `Use ${name}`,
  request: (name: string) => `Use the skill ${name} on `,
  known: new Map([
    [
      "tidy-folder",
      { name: "Tidy a folder", description: "Sorts loose files into a few folders, and finds duplicates." },
    ],
    [
      "receipts-to-sheet",
      {
        name: "Receipts to a spreadsheet",
        description: "Collects receipts and invoices into a sheet of expenses, with totals.",
      },
    ],
    [
      "review-contract",
      {
        name: "Review a contract",
        description: "Explains the costs and deadlines of a lease, a policy or a subscription.",
      },
    ],
    [
      "meeting-notes",
      {
        name: "Minutes from notes",
        description: "Writes down decisions and actions, and drafts the follow-up.",
      },
    ],
    [
      "sort-photos",
      { name: "Sort photos", description: "Sorts or renames photos and videos by the date taken." },
    ],
    [
      "spending-report",
      {
        name: "A report on spending",
        description: "Sums a bank statement by month and category, and finds subscriptions.",
      },
    ],
  ]),
};

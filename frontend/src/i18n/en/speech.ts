export const speech = {
  read: "Read aloud",
  stop: "Stop reading",
  stopHint: "Stop reading (Esc)",
  every: "Read every answer aloud",
  everyDetail: "In the open conversation, as the answer arrives. Esc stops it.",
  settings: "Voice settings",

  title: "Reading aloud",
  lead: "Each answer has a button that reads it. Code, citation marks and thinking are left out.",
  readBy: "Read by",
  system: "The system's voice",
  other: "Another server",
  voice: "Voice",
  speed: "Speed",
  times: (speed: number) => `${speed}×`,
  staysInSystem: "The system's voice needs no set-up, and Steward sends the text nowhere.",
  staysHere: (host: string) => `The text of answers goes to ${host}, on this PC.`,
  goesTo: (host: string) =>
    `The text of answers leaves this PC, for ${host}. A conversation that never leaves this PC is read by the system's voice.`,
  willGoTo: "Once you save, the text of answers goes to this address. A test sends one fixed sentence.",
  done: { test: "The test sentence was played.", save: "Saved." },
};

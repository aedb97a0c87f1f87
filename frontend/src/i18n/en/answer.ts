export const answer = {
  answer: {
    copy: "Copy the answer",
    copyCode: "Copy the code",
    code: "Code",
    table: "Table",
    ticked: "Done",
    unticked: "Not done",
    image: (description: string) => (description ? `Image not loaded: ${description}` : "Image not loaded"),
    sources: "Sources",
    citation: (n: number, name: string, place: string) => `Source ${n}: ${name}, ${place}`,
    page: (page: number) => `page ${page}`,
    quoteChecked: "Steward found this quote on the page",
    linkTitle: "Open this link?",
    linkLead: "It opens in your browser. The model wrote this address, so check where it leads.",
    linkOpen: "Open in browser",
  },
};

const fold = (text: string) => text.normalize("NFKC").toLowerCase();

/** Reports whether each word of a query is somewhere in the texts, in any letter case or width. */
export function matches(query: string, ...texts: string[]): boolean {
  const all = fold(texts.join(" "));
  return fold(query)
    .split(/\s+/)
    .every((word) => all.includes(word));
}

const literal = (word: string) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");

/** Returns where an element's text has any of some words, in any letter case and across formatting. */
export function rangesOf(element: Element, words: string[]): Range[] {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let passed = 0;
  let node = walker.nextNode() as Text | null;
  /** Walks on to the node that holds a character of the element's text. */
  const locate = (character: number, after: 0 | 1): [Node, number] => {
    while (node && passed + node.length <= character) {
      passed += node.length;
      node = walker.nextNode() as Text | null;
    }
    return [node ?? element, character - passed + after];
  };
  if (words.length === 0) return [];
  const pattern = new RegExp(words.map(literal).join("|"), "giu");
  return Array.from(element.textContent.matchAll(pattern), ({ index, 0: found }) => {
    const range = new Range();
    range.setStart(...locate(index, 0));
    range.setEnd(...locate(index + found.length - 1, 1));
    return range;
  });
}

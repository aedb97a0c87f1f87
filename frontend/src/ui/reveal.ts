/**
 * Characters that draw nothing, look like a plain space, or reorder their neighbours: controls, format
 * characters, lone surrogates, separators other than the space, variation selectors and blank Braille.
 */
const unseen = /((?! )[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;

export interface Piece {
  text: string;
  /** True when text is the code of a character that would not be seen. */
  escaped: boolean;
}

function escape(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
  return `⟨U+${hex.padStart(4, "0")}⟩`;
}

/** Splits text so that every character in it can be seen. With multiline, line breaks and tabs stay. */
export function revealPieces(text: string, multiline = false): Piece[] {
  return (multiline ? text.replaceAll("\r\n", "\n") : text)
    .split(unseen)
    .map((part, index) => {
      const escaped = index % 2 === 1 && !(multiline && "\n\t".includes(part));
      return { text: escaped ? escape(part) : part, escaped };
    })
    .filter((piece) => piece.text !== "");
}

/** Returns text with its unseen characters escaped, for labels and tooltips. */
export const reveal = (text: string) =>
  revealPieces(text)
    .map((piece) => piece.text)
    .join("");

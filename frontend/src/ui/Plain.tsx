import { revealPieces } from "./reveal";

/** Shows text that came from a file, a file's name or the model, with nothing in it hidden. */
export function Plain({ text, multiline }: { text: string; multiline?: boolean }) {
  return (
    <bdi dir="ltr">
      {revealPieces(text, multiline).map((piece, index) =>
        piece.escaped ? (
          <mark key={index} className="rounded-sm bg-warn/15 font-mono text-[0.85em] text-warn not-italic">
            {piece.text}
          </mark>
        ) : (
          piece.text
        ),
      )}
    </bdi>
  );
}

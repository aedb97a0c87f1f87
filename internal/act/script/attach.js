/**
 * Gives files to a file input, from memory: no path of the disk is lent to the browser.
 * The content comes in pieces, each added to the file with its index, and a last call with no piece hands them over.
 *
 * @this {HTMLInputElement & {pieces?: {file: number, bytes: Uint8Array<ArrayBuffer>}[]}}
 * @param {{file: number, first: boolean, base64: string} | null} piece
 * @param {{name: string, type: string}[]} files
 */
export default function (piece, files) {
  if (!this.pieces || piece?.first) this.pieces = [];
  if (piece) {
    const text = atob(piece.base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    this.pieces.push({ file: piece.file, bytes });
    return;
  }
  const transfer = new DataTransfer();
  for (const [i, { name, type }] of files.entries()) {
    const parts = this.pieces.filter((p) => p.file === i).map((p) => p.bytes);
    transfer.items.add(new File(parts, name, { type }));
  }
  this.pieces = [];
  this.files = transfer.files;
  this.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  this.dispatchEvent(new Event("change", { bubbles: true }));
}

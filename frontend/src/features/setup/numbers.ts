/** Reads a whole number as people type it, with or without separators of thousands. Anything else is NaN. */
export function parseWhole(typed: string): number {
  const text = typed.normalize("NFKC").trim();
  return /^(\d{1,15}|\d{1,3}([,. ']\d{3}){1,4})$/.test(text) ? Number(text.replace(/\D/g, "")) : NaN;
}

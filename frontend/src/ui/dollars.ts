/**
 * Reads an amount as people type it: "0.50", "0,50" or "$ .5". Nothing is undefined.
 * Anything else is NaN, and so is "1,000", which could be one dollar or a thousand.
 */
export function parseDollars(text: string): number | undefined {
  if (text.trim() === "") return undefined;
  const digits = text.replace("$", "").trim();
  if (!/^\d*[.,]?\d+$/.test(digits) || /^[1-9]\d{0,2},\d{3}$/.test(digits)) return NaN;
  return Number(digits.replace(",", "."));
}

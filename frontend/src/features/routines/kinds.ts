// Kinds of file, as people pick and type them.

const extensions = {
  pdf: ["pdf"],
  documents: ["docx", "doc", "odt", "rtf", "txt", "md"],
  sheets: ["xlsx", "xls", "ods", "csv"],
  pictures: ["jpg", "jpeg", "png", "heic", "webp", "gif"],
  archives: ["zip"],
};

export type Kind = keyof typeof extensions;

export const kinds = Object.keys(extensions) as Kind[];

export const patternsOf = (kind: Kind) => extensions[kind].map((extension) => `*.${extension}`);

const isExtension = (word: string) => /^(\*?\.)?\w+$/.test(word);

/** Splits a list at commas and semicolons, and at the spaces between extensions. A pattern may hold a space. */
export const parseList = (typed: string) =>
  typed
    .normalize("NFKC")
    .split(/[,;、]/)
    .flatMap((part) => (part.trim().split(/\s+/).every(isExtension) ? part.split(/\s/) : part))
    .map((item) => item.trim())
    .filter(Boolean);

/** Reads "PDF, *.docx" as extensions. */
export const parseTypes = (typed: string) =>
  parseList(typed).map((item) => `.${item.replace(/^\*?\./, "").toLowerCase()}`);

/** Sorts patterns into the kinds that they hold whole, and the others. */
export function sortPatterns(patterns: string[]): { picked: Kind[]; others: string[] } {
  const picked = kinds.filter((kind) => patternsOf(kind).every((pattern) => patterns.includes(pattern)));
  const covered = picked.flatMap(patternsOf);
  return { picked, others: patterns.filter((pattern) => !covered.includes(pattern)) };
}

// The host's paths are absolute, and either Windows or POSIX. In the latter a backslash is part of a name.
// An address in the wiki may stand in for one.

export const wikiRoot = "viking://";

export const isWikiAddress = (path: string) => /^viking:/i.test(path);

export const isWebAddress = (path: string) => /^https?:\/\//i.test(path);

const isWindows = (path: string) => /^([a-z]:|\\\\)/i.test(path);

/** Whether a source is a text, a web page, a memory or another computer's document, and so has no file here. */
export const isStored = (path: string) => /^(?!viking:)[a-z]{2,}:/i.test(path);

export const separatorOf = (path: string) => (isWindows(path) ? "\\" : "/");

/** Splits a path into its root ("" on POSIX, "C:", "\\server" or "viking:/") and the names below it. */
function splitPath(path: string): string[] {
  const [root = "", ...names] = path.split(isWindows(path) ? /(?<=[^\\/])[\\/]+/ : "/");
  return [isWikiAddress(root) ? "viking:/" : root, ...names.filter(Boolean)];
}

export const baseName = (path: string) => splitPath(path).at(-1) || path;

/** Names a source: a file by its name, and a web page by its host, as a browser reads that. */
export const sourceName = (path: string) =>
  isWebAddress(path) && URL.canParse(path) ? new URL(path).host : baseName(path);

/** Returns the folder that a path lies in. */
export function folderOf(path: string): string {
  const names = splitPath(path).slice(0, -1);
  return names.join(separatorOf(path)) + (names.length === 1 ? separatorOf(path) : "");
}

/** Splits a path like {@link splitPath}, with the home folder as the root "~". */
export function splitShort(path: string, home: string): string[] {
  const names = splitPath(path);
  const homeNames = splitPath(home);
  const fold = (name = "") => (isWindows(path) ? name.toLowerCase() : name);
  const inside = homeNames.length > 1 && homeNames.every((name, index) => fold(name) === fold(names[index]));
  return inside ? ["~", ...names.slice(homeNames.length)] : names;
}

export const shortPath = (path: string, home: string) =>
  isWikiAddress(path) || isWebAddress(path) ? path : splitShort(path, home).join(separatorOf(path)) || path;

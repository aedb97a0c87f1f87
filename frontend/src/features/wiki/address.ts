import { isWikiAddress, wikiRoot } from "@/ui/path";

export const isFolder = (address: string) => address.endsWith("/");

/** Returns the folder that holds a page or a folder. The root is its own. */
export const parentOf = (address: string) =>
  address === wikiRoot ? wikiRoot : address.replace(/[^/]+\/?$/, "");

/** Returns the folders above an address, from the root down. */
export const above = (address: string): string[] =>
  address.length <= wikiRoot.length ? [] : [...above(parentOf(address)), parentOf(address)];

/** As the host does, it leaves a percent sign that escapes nothing. */
function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Returns the name of the heading that an address ends in, if any. */
export const headingOf = (address: string) => slug(unescaped(/\.md#(.*)$/i.exec(address)?.[1] ?? ""));

/** Returns what stands for a heading in a link, without the punctuation that programs disagree on. */
export const slug = (heading: string) => heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Returns the address that a link on a page leads to, unless that is outside the wiki. */
export function follow(page: string, href: string): string | undefined {
  const [, link = "", heading = ""] = /^([^#]*)(#.*)?$/s.exec(href) ?? [];
  if (link === "") return heading ? page + heading : undefined;
  if (!isWikiAddress(link) && /^([a-z][a-z\d+.-]*:|\/\/)/i.test(link)) return undefined;
  const relative = !isWikiAddress(link) && !link.startsWith("/");
  const start = relative ? unescaped(parentOf(page).slice(wikiRoot.length)) : "";
  const names: string[] = [];
  for (const name of (start + unescaped(link.replace(/^viking:/i, ""))).split("/")) {
    if (name === ".." && names.pop() === undefined) return undefined;
    if (!["", ".", ".."].includes(name)) names.push(name.replaceAll("%", "%25"));
  }
  const address = wikiRoot + names.join("/");
  if (names.length === 0) return address;
  if (link.endsWith("/")) return `${address}/`;
  return heading ? `${address.replace(/\.md$/i, "")}.md${heading}` : address;
}

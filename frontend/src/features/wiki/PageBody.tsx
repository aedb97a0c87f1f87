import type { Link as LinkNode, Root } from "mdast";
import { findAndReplace } from "mdast-util-find-and-replace";
import { createContext, memo, use, useCallback } from "react";
import type { Components } from "react-markdown";
import type { WikiPage } from "@/bridge";
import { t } from "@/i18n";
import { showWiki } from "@/state/wiki";
import { Boundary } from "@/ui/Boundary";
import { InnerLink, Link } from "@/ui/Link";
import { Markdown } from "@/ui/Markdown";
import { follow, slug } from "./address";

/** A longer page would hold the window up, and so is shown as it was typed. */
const mostFormatted = 200_000;

const AddressContext = createContext("");

/** Makes a link of an address that stands in the text by itself. */
const remarkAddresses = () => (tree: Root) => {
  const link = (url: string): LinkNode => ({ type: "link", url, children: [{ type: "text", value: url }] });
  findAndReplace(tree, [/viking:\/\/[\p{L}\p{N}/%#._-]*[\p{L}\p{N}/]/gu, link], {
    ignore: ["link", "linkReference"],
  });
};

const elements: Components = {
  a: function PageLink({ href = "", children }) {
    const target = follow(use(AddressContext), href);
    if (!target) return <Link href={href}>{children}</Link>;
    return (
      <InnerLink title={target} onFollow={() => showWiki(target)}>
        {children}
      </InnerLink>
    );
  },
};

const Formatted = memo(function Formatted({ text }: { text: string }) {
  const typed = <p className="whitespace-pre-wrap">{text}</p>;
  if (text.length > mostFormatted) return typed;
  return (
    <Boundary fallback={typed}>
      <Markdown text={text} plugins={[remarkAddresses]} elements={elements} />
    </Boundary>
  );
});

/** A page as it reads, scrolled to a heading if one is named. */
export function PageBody({ page: { address, body }, heading }: { page: WikiPage; heading: string }) {
  const scroll = useCallback(
    (article: HTMLElement | null) => {
      const headings = [...(article?.querySelectorAll("h1, h2, h3, h4, h5, h6") ?? [])];
      if (heading) headings.find(({ textContent }) => slug(textContent) === heading)?.scrollIntoView();
    },
    [heading],
  );
  if (!body.trim()) return <p className="py-4 text-sm text-muted">{t.wiki.blank}</p>;
  return (
    <AddressContext value={address}>
      <article ref={scroll} aria-label={address} className="markdown">
        <Formatted text={body} />
      </article>
    </AddressContext>
  );
}

import type { Emphasis, Root } from "mdast";
import { findAndReplace } from "mdast-util-find-and-replace";
import { memo } from "react";
import type { Components } from "react-markdown";
import { showWiki } from "@/state/wiki";
import { InnerLink, Link } from "@/ui/Link";
import { Markdown as Formatted } from "@/ui/Markdown";
import { isWikiAddress } from "@/ui/path";
import { CitationMark } from "./Citations";

/** Turns "[2]" into a cite element, but only for the citations that the host checked. */
const remarkCitations = (count: number) => (tree: Root) => {
  const mark = (_: string, space: string, digits: string): Emphasis | false =>
    Number(digits) <= count && {
      type: "emphasis",
      children: [{ type: "text", value: space + digits }],
      data: { hName: "cite" },
    };
  findAndReplace(tree, [/( ?)\[([1-9]\d*)\]/g, mark], { ignore: ["link", "linkReference"] });
};

const elements: Components = {
  a: ({ href = "", children }) =>
    isWikiAddress(href) ? (
      <InnerLink title={href} onFollow={() => showWiki(href)}>
        {children}
      </InnerLink>
    ) : (
      <Link href={href}>{children}</Link>
    ),
  // The space before a mark is in here, so that the mark stays on the line of its sentence.
  cite: ({ children }) => (
    <span className="whitespace-nowrap">
      {typeof children === "string" && children.startsWith(" ") && " "}
      <CitationMark number={Number(children)} />
    </span>
  ),
};

export const Markdown = memo(function Markdown({ text, citations }: { text: string; citations: number }) {
  return <Formatted text={text} plugins={[[remarkCitations, citations]]} elements={elements} />;
});

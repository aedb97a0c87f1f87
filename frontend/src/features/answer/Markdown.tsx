import type { Emphasis, Root } from "mdast";
import { findAndReplace } from "mdast-util-find-and-replace";
import { ImageOff, Square, SquareCheck } from "lucide-react";
import { lazy, memo, Suspense } from "react";
import ReactMarkdown, { type Components, type ExtraProps } from "react-markdown";
import remarkBreaks from "remark-breaks";
import { t, useLanguage } from "@/i18n";
import { CodeBlock } from "@/ui/CodeBlock";
import { Link } from "@/ui/Link";
import { withDoubleDollars } from "@/ui/maths";
import { syntax } from "@/ui/syntax";
import { CitationMark } from "./Citations";
import "./mathStyle";

const Formula = lazy(() => import("./Formula"));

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

function readCode(node: ExtraProps["node"]) {
  const [child] = node?.children ?? [];
  const [, language = ""] = /language-([^\s,]+)/.exec(String(node?.properties.className)) ?? [];
  return { language, text: child?.type === "text" ? child.value.replace(/\n$/, "") : "" };
}

const formula = (tex: string, block: boolean) => (
  <Suspense fallback={<code>{tex}</code>}>
    <Formula tex={tex} block={block} />
  </Suspense>
);

/** No element here loads anything or navigates. Raw HTML never gets this far: it becomes text. */
const components: Components = {
  a: ({ href, children }) => <Link href={href}>{children}</Link>,
  img: ({ alt }) => (
    <span className="inline-flex items-center gap-1.5 rounded-md bg-wash px-1.5 text-sm text-muted">
      <ImageOff className="size-3.5" />
      {t.answer.image(alt ?? "")}
    </span>
  ),
  input: ({ checked }) =>
    checked ? (
      <SquareCheck role="img" aria-label={t.answer.ticked} className="inline align-[-0.15em] text-accent" />
    ) : (
      <Square role="img" aria-label={t.answer.unticked} className="inline align-[-0.15em] text-muted" />
    ),
  // The space before a mark is in here, so that the mark stays on the line of its sentence.
  cite: ({ children }) => (
    <span className="whitespace-nowrap">
      {typeof children === "string" && children.startsWith(" ") && " "}
      <CitationMark number={Number(children)} />
    </span>
  ),
  code: ({ node }) => {
    const { language, text } = readCode(node);
    return language === "math" ? formula(text, false) : <code>{text}</code>;
  },
  pre: ({ node }) => {
    const [child] = node?.children ?? [];
    const { language, text } = readCode(child?.type === "element" ? child : undefined);
    return language === "math" ? formula(text, true) : <CodeBlock language={language} text={text} />;
  },
  table: ({ children }) => (
    <div role="group" aria-label={t.answer.table} tabIndex={0} className="overflow-x-auto">
      <table>{children}</table>
    </div>
  ),
};

export const Markdown = memo(function Markdown({ text, citations }: { text: string; citations: number }) {
  useLanguage();
  return (
    <ReactMarkdown
      components={components}
      remarkPlugins={[...syntax, remarkBreaks, [remarkCitations, citations]]}
    >
      {withDoubleDollars(text)}
    </ReactMarkdown>
  );
});

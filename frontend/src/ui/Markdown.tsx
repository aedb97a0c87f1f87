import { ImageOff, Square, SquareCheck } from "lucide-react";
import { lazy, Suspense } from "react";
import ReactMarkdown, { type Components, type ExtraProps } from "react-markdown";
import remarkBreaks from "remark-breaks";
import type { PluggableList } from "unified";
import { t, useLanguage } from "@/i18n";
import { CodeBlock } from "./CodeBlock";
import { Link } from "./Link";
import { withDoubleDollars } from "./maths";
import { syntax } from "./syntax";
import "./mathStyle";

const Formula = lazy(() => import("./Formula"));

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

/** No address reaches an attribute, so each comes to its component as it was written. */
const asWritten = (address: string) => address;

interface Props {
  text: string;
  plugins?: PluggableList;
  /** These add to the usual ones or take their place, and must be as inert. */
  elements?: Components;
}

export function Markdown({ text, plugins = [], elements }: Props) {
  useLanguage();
  return (
    <ReactMarkdown
      components={{ ...components, ...elements }}
      remarkPlugins={[...syntax, remarkBreaks, ...plugins]}
      urlTransform={asWritten}
    >
      {withDoubleDollars(text)}
    </ReactMarkdown>
  );
}

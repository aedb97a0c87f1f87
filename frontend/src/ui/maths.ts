// Models mark TeX in four ways, and the parser knows one.
import type { Nodes } from "mdast";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { syntax } from "./syntax";

const parser = unified().use(remarkParse).use(syntax);

const formulas = new RegExp(
  [
    // On lines of its own, between \[ and \] or double dollars.
    /^(?<indent>[ \t]*)(?:\\\[|\$\$)(?<block>(?:(?!\\[[\]])[^$\0])+)(?:\\\]|\$\$)[ \t]*$/,
    // As the parser has it.
    /\$\$[^\0]*?\$\$/,
    /\\\((?<bracketed>(?:(?!\\[()])[^$\n\0])+)\\\)/,
    // Single dollars hug a formula. Those of prices, as in "$5 or 6$" and "Rent ($)", and of $HOME/$USER do not.
    /(?<![\w\\$])\$(?!\d[^$\\^_=\n]*\s)(?<hugged>(?=[\w\\(])[^$\n\0]*[\w)\]}'])\$(?![\w$])/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gm",
);

const respell = (text: string) =>
  text.replace(formulas, (whole, ...rest: unknown[]) => {
    const { indent = "", block, bracketed, hugged } = rest.at(-1) as Partial<Record<string, string>>;
    if (block) return ["$$", block.trim(), "$$"].map((line) => indent + line).join("\n");
    const inline = bracketed ?? hugged;
    return inline ? `$$${inline}$$` : whole;
  });

function literalsOf(node: Nodes): Nodes[] {
  if (["code", "inlineCode", "link", "definition", "html"].includes(node.type)) return [node];
  return "children" in node ? node.children.flatMap(literalsOf) : [];
}

/** Returns Markdown with each formula between double dollars. Code and addresses stay as they are. */
export function withDoubleDollars(text: string): string {
  if (text.includes("\0") || respell(text) === text) return text;
  const literals: string[] = [];
  let [prose, done] = ["", 0];
  for (const { position } of literalsOf(parser.parse(text))) {
    prose += `${text.slice(done, position?.start.offset)}\0`;
    done = position?.end.offset ?? done;
    literals.push(text.slice(position?.start.offset, done));
  }
  return respell(prose + text.slice(done))
    .split("\0")
    .reduce((whole, part, index) => whole + (literals[index - 1] ?? "") + part);
}

// A conversation as a Markdown document. It is built as a tree, so that nobody's text becomes markup.
import type {
  BlockContent,
  Heading,
  List,
  Nodes,
  Paragraph,
  PhrasingContent,
  Root,
  RootContent,
  Text,
} from "mdast";
import remarkParse from "remark-parse";
import remarkStringify from "remark-stringify";
import { unified } from "unified";
import type { Command, Effect, Event, Submitted } from "@/bridge";
import { t } from "@/i18n";
import { formatDay, formatNamed } from "@/i18n/format";
import { isConfined } from "@/ui/command/confinement";
import { withDoubleDollars } from "@/ui/maths";
import { reveal } from "@/ui/reveal";
import { syntax } from "@/ui/syntax";
import { sendInBrief } from "@/ui/send";
import { did, entryName, remarksOn } from "@/ui/verbs";
import { isJpeg, plotsOf } from "./plots";
import { tasksOf, type Task } from "./transcript";
import { currentCitations } from "./whereabouts";

const markdown = unified().use(remarkParse).use(syntax).use(remarkStringify, { bullet: "-" });

const text = (value: string): Text => ({ type: "text", value });

const heading = (depth: 1 | 2, value: string): Heading => ({
  type: "heading",
  depth,
  children: [text(value)],
});

function paragraph(value: string): Paragraph {
  const lines = value.split(/\r?\n/).flatMap((line): PhrasingContent[] => [{ type: "break" }, text(line)]);
  return { type: "paragraph", children: lines.slice(1) };
}

const paragraphs = (value: string) => value.split(/\n\s*\n/).map((part) => paragraph(part.trimEnd()));

/** A row of a list is a line of text, or blocks. */
type Row = string | BlockContent[];

function list(rows: Row[], ordered = false): List[] {
  if (rows.length === 0) return [];
  const children = rows.map((row) => ({
    type: "listItem" as const,
    children: typeof row === "string" ? [paragraph(reveal(row))] : row,
  }));
  return [{ type: "list", ordered, spread: false, children }];
}

const blockHolders = ["root", "blockquote", "listItem", "footnoteDefinition"];

/** Does to an answer what the window does, so that no viewer runs its HTML or fetches its images. */
function disarm<Node extends Nodes>(node: Node): Node {
  if (!("children" in node)) return node;
  const children = node.children.flatMap((child): RootContent[] => {
    if (child.type === "html")
      return blockHolders.includes(node.type) ? paragraphs(child.value) : [text(child.value)];
    if (child.type === "image" || child.type === "imageReference")
      return [text(t.answer.image(child.alt ?? ""))];
    // A viewer without footnotes or formulas reads their source as Markdown.
    if (child.type === "footnoteReference") return [text(`[${child.identifier}]`)];
    if (child.type === "footnoteDefinition")
      return [paragraph(`[${child.identifier}]`), ...disarm(child).children];
    if (child.type === "math") return [{ type: "code", lang: "math", value: child.value }];
    if (child.type === "inlineMath" && /[<`[\]\n]/.test(child.value))
      return [{ type: "inlineCode", value: child.value }];
    if ("url" in child && !/^https?:\/\//i.test(child.url))
      return child.type === "link" ? disarm(child).children : [];
    return [disarm(child)];
  });
  return { ...node, children };
}

function describe(effect: Effect): Row {
  const { kind, path, to, reminder, entry, notification, command, ending } = effect;
  if (entry) return `${did(effect)} ${entryName(entry)}`;
  if (command) return ran(command, ending);
  if (effect.send) return `${did(effect)} ${sendInBrief(effect.send)}`;
  const what = reminder?.message ?? notification?.message;
  const change = `${t.effects.done[kind]} ${what ?? [path, to].filter(Boolean).join(" → ")}`;
  return [change, ...remarksOn(effect)].join(" · ");
}

function ran(command: Command, ending?: string): Row {
  const facts = [
    t.effects.done.run,
    isConfined(command) ? t.command.confined : t.command.unconfined,
    command.network && t.command.network,
    ending,
  ];
  const value = command.text.trimEnd().split("\n").map(reveal).join("\n");
  return [
    paragraph(reveal(facts.filter(Boolean).join(" · "))),
    { type: "code", lang: command.language, value },
  ];
}

const press = ({ button, values = [] }: Submitted): RootContent[] => [
  paragraph(formatNamed(t.surface.pressed, button)),
  ...list(values.map(({ label, text }) => formatNamed(label, text))),
];

/** The Markdown of surfaces, by the numbers of their events. */
type Outlines = Map<number, string>;

function surfaces({ surfaces = [] }: Task, outlines?: Outlines): RootContent[] {
  return surfaces.flatMap(({ seq }) => {
    const outline = outlines?.get(seq);
    return outline
      ? [paragraph(t.surface.label), ...disarm(markdown.parse(withDoubleDollars(outline))).children]
      : [];
  });
}

/** A plot is in the file itself, so a viewer has nothing to fetch. */
const plots = ({ steps }: Task): Paragraph[] =>
  plotsOf(steps).map(({ data }, index) => {
    const url = `data:image/${isJpeg(data) ? "jpeg" : "png"};base64,${data}`;
    return { type: "paragraph", children: [{ type: "image", url, alt: t.command.plot(index + 1) }] };
  });

function request({ started }: Task): RootContent[] {
  if (started.resumes) return [];
  const attached = [
    ...(started.images ?? []).map(({ name }) => name),
    ...(started.files ?? []).map(({ path }) => path),
  ];
  return [
    heading(2, `${t.exported.you} · ${formatDay(new Date(started.at))}`),
    ...(started.submitted ? press(started.submitted) : paragraphs(started.request)),
    ...list(attached.map(t.exported.attached)),
  ];
}

function outcome(task: Task, outlines?: Outlines): RootContent[] {
  const { finished, reversals } = task;
  const sources = currentCitations(task).map(
    ({ path, page, quote }) => `${path} · ${t.answer.page(page)} · “${quote.replace(/\s+/g, " ")}”`,
  );
  const parts: RootContent[] = [
    heading(2, t.name),
    ...plots(task),
    ...surfaces(task, outlines),
    ...disarm(markdown.parse(withDoubleDollars(task.text))).children,
    ...list(sources, true),
  ];
  if (finished?.state !== "completed") parts.push(paragraph(finished?.message || t.thread.unfinished));
  if (finished?.receipt.changes.length) {
    const { summary, changes } = finished.receipt;
    const standing = reversals.at(-1)?.standing ?? "applied";
    const since = standing === "applied" ? [] : [paragraph(t.receipt.standings[standing])];
    const lead = paragraph(`${t.receipt.label} · ${summary}`);
    parts.push({ type: "blockquote", children: [lead, ...list(changes.map(describe)), ...since] });
  }
  return parts;
}

/** Writes the requests, answers, plots, sources and receipts of a thread's events. */
export function toMarkdown(title: string, events: Event[], outlines?: Outlines): string {
  const turns = tasksOf(events).flatMap((task) => [...request(task), ...outcome(task, outlines)]);
  const root: Root = { type: "root", children: [heading(1, title), ...turns] };
  return markdown.stringify(root);
}

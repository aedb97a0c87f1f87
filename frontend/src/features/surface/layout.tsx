import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { Accordion as Folds, Tabs as Radix } from "radix-ui";
import { useState } from "react";
import { useStage, type Drawn } from "./context";
import type { View } from "./view";

const justifications: Record<string, string> = {
  center: "justify-center",
  end: "justify-end",
  spaceBetween: "justify-between",
  spaceAround: "justify-around",
  spaceEvenly: "justify-evenly",
  stretch: "*:grow",
};

const alignments: Record<string, string> = {
  start: "items-start",
  center: "items-center",
  end: "items-end",
  stretch: "items-stretch",
};

const boxes = ["Card", "Table", "Chart", "Tabs", "Accordion", "Alert", "CodeBlock"];
const isBox = (view: View) => boxes.includes(view.component);
const isInput = (view: View) => view.field !== undefined && view.component !== "CheckBox";
const isLine = (view: View) => view.component === "Text" || view.component === "Icon";
const isRigid = (view: View) => ["Icon", "Image", "Button", "Modal", "Divider"].includes(view.component);

function placeOf(child: View, across: boolean) {
  if (child.component === "Divider") return "self-stretch";
  if (across) return isBox(child) || isInput(child) ? "flex-1" : isRigid(child) && "shrink-0";
  return isBox(child) || isInput(child) || child.props.justify?.startsWith("space") ? "w-full" : "max-w-full";
}

function gapOf(children: View[], across: boolean) {
  if (!across) return children.some((child) => isBox(child) || isInput(child)) ? "gap-4" : "gap-3";
  // Rows with weights are the lines of a grid, whose columns have to meet.
  const close = children.every((child) => (isLine(child) || isRigid(child)) && !child.props.weight);
  return close ? "gap-2" : "gap-3";
}

/** Lines of text stay close together, unless the second is a heading in a longer column. */
const follows = (children: View[], index: number) =>
  children[index - 1]?.component === "Text" &&
  children[index]?.component === "Text" &&
  !(index > 1 && children[index].props.variant?.startsWith("h"));

/** Beside other things, the stand-in for an image is a thumbnail. */
const inRow = (view: View): View =>
  view.component === "Image" ? { ...view, props: { variant: "smallFeature", ...view.props } } : view;

/** A Row, a Column or a List. A model chooses no spacing, so that follows from what is stacked. */
export function Stack({ view: { component, props, children } }: Drawn) {
  const { Draw } = useStage();
  const across = component === "Row" || props.direction === "horizontal";
  const scrolls = across && component === "List";
  const usual = !across || children.some(isBox) ? "stretch" : children.some(isInput) ? "start" : "center";
  const wraps = across && !scrolls && children.every(isRigid);
  return (
    <div
      role={props.accessibility?.label ? "group" : undefined}
      aria-label={props.accessibility?.label}
      tabIndex={scrolls ? 0 : undefined}
      className={clsx(
        "flex",
        !across && "flex-col",
        wraps && "flex-wrap",
        scrolls && "overflow-x-auto pb-1 *:min-w-fit",
        gapOf(children, across),
        justifications[props.justify ?? ""],
        alignments[props.align ?? usual],
      )}
    >
      {children.map((child, index) => (
        <div
          key={`${child.id} ${index}`}
          style={across && child.props.weight ? { flex: `${child.props.weight} 1 0` } : undefined}
          className={clsx(
            "grid min-w-0 grid-cols-[minmax(0,auto)]",
            placeOf(child, across),
            !across && follows(children, index) && "-mt-2",
          )}
        >
          <Draw view={across ? inRow(child) : child} />
        </div>
      ))}
    </div>
  );
}

export function Card({ view: { children } }: Drawn) {
  const { Draw } = useStage();
  return (
    <div className="grid grid-cols-1 content-start rounded-xl bg-wash p-4">
      {children[0] && <Draw view={children[0]} />}
    </div>
  );
}

export function Divider({ view }: Drawn) {
  return view.props.axis === "vertical" ? (
    <div role="separator" aria-orientation="vertical" className="min-h-5 border-l" />
  ) : (
    <hr className="min-w-4 self-center" />
  );
}

export function Tabs({ view: { props, children } }: Drawn) {
  const { Draw } = useStage();
  const [chosen, choose] = useState(0);
  return (
    <Radix.Root
      value={String(chosen < children.length ? chosen : 0)}
      onValueChange={(value) => choose(Number(value))}
    >
      <Radix.List aria-label={props.accessibility?.label} className="flex flex-wrap gap-x-5 border-b">
        {props.tabs?.map(({ title }, index) => (
          <Radix.Trigger
            key={index}
            value={String(index)}
            className="-mb-px border-b-2 border-transparent py-1.5 text-left text-sm font-medium text-muted wrap-anywhere hover:text-ink aria-selected:border-accent aria-selected:text-ink"
          >
            {title}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {children.map((child, index) => (
        <Radix.Content key={index} value={String(index)} className="mt-3 rounded-sm">
          <Draw view={child} />
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}

export function Accordion({ view: { props, children } }: Drawn) {
  const { Draw } = useStage();
  return (
    <Folds.Root type="multiple" className="divide-y self-start rounded-xl border">
      {children.map((child, index) => (
        <Folds.Item key={index} value={String(index)}>
          <Folds.Header>
            <Folds.Trigger className="group/fold flex w-full items-center justify-between gap-3 rounded-xl px-3.5 py-2.5 text-left font-medium wrap-anywhere -outline-offset-2">
              {props.items?.[index]?.title}
              <ChevronDown className="text-muted transition-transform group-aria-expanded/fold:rotate-180" />
            </Folds.Trigger>
          </Folds.Header>
          <Folds.Content className="px-3.5 pb-3.5">
            <Draw view={child} />
          </Folds.Content>
        </Folds.Item>
      ))}
    </Folds.Root>
  );
}

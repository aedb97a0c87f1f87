// A surface as it is drawn: plain data, with every binding and call worked out.

export type Row = Record<string, unknown>;

/** A column of a table, or a series of a chart. */
export interface Keyed {
  key: string;
  label?: string;
}

/** The members of all components. The host has checked which each one has. */
export interface Props {
  accessibility?: { label?: string; description?: string };
  weight?: number;
  variant?: string;
  justify?: string;
  align?: string;
  direction?: string;
  axis?: string;
  tabs?: { title: string }[];
  items?: { title: string }[];

  text?: string;
  title?: string;
  description?: string;
  url?: string;
  code?: string;
  language?: string;
  name?: unknown;
  rows?: Row[];
  columns?: Keyed[];
  series?: Keyed[];
  category?: string;

  label?: string;
  value?: unknown;
  min?: unknown;
  max?: unknown;
  step?: number;
  unit?: string;
  validationRegexp?: string;
  options?: { label: string; value: string }[];
  displayStyle?: string;
  filterable?: boolean;
  enableDate?: boolean;
  enableTime?: boolean;
  extensions?: string[];
  checks?: { condition: unknown; message: string }[];
}

/** What a button does. Paths are those that its context is bound to. */
export type Action = { name: string; context: Record<string, unknown>; paths: string[] } | { url: string };

/** A component in one of the places where it is drawn. */
export interface View {
  id: string;
  /** The path of the list item that it belongs to, or "". */
  scope: string;
  component: string;
  props: Props;
  children: View[];
  field?: Field;
  action?: Action;
}

export interface Field {
  /** Where its value is kept: the path that it is bound to, or else a name that is no path. */
  slot: string;
  /** What the model has to leave alone for an entry to stand. */
  basis: string;
}

/** Returns any value as text. */
export function words(value: unknown): string {
  if (Array.isArray(value)) return value.map(words).join(", ");
  return typeof value === "string" ? value : value == null ? "" : JSON.stringify(value);
}

export const strings = (value: unknown) => (Array.isArray(value) ? value.map(words) : []);

/** Returns a view and all below it, in reading order. */
export const flatten = (view: View): View[] => [view, ...view.children.flatMap(flatten)];

/** Returns the one primary button of a surface, unless a part of the surface may be out of sight. */
export function defaultButton(root: View): View | undefined {
  const views = flatten(root);
  if (views.some(({ component }) => ["Tabs", "Accordion", "Modal"].includes(component))) return undefined;
  const primary = views.filter(
    ({ component, props }) => component === "Button" && props.variant === "primary",
  );
  return primary.length === 1 ? primary[0] : undefined;
}

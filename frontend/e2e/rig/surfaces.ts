import { call } from "./model";

const version = "v0.9";

/** Returns a reply that sends A2UI messages to a surface, each given as {kind: body}. */
export const render = (surfaceId, ...messages) => ({
  calls: [
    call("a2ui_render", {
      messages: messages
        .flatMap(Object.entries)
        .map(([kind, body]) => ({ version, [kind]: { surfaceId, ...body } })),
    }),
  ],
});

export const create = (components, value = {}) => ({
  createSurface: { catalogId: "steward", sendDataModel: true },
  updateComponents: { components },
  updateDataModel: { value },
});

/** Returns a Column of components, which holds all but those that another one names. */
export function column(components) {
  const named = JSON.stringify(
    components.map(({ child, children, tabs, items, trigger, content }) => [
      child,
      children,
      tabs,
      items,
      trigger,
      content,
    ]),
  );
  const children = components.map(({ id }) => id).filter((id) => !named.includes(`"${id}"`));
  return [{ id: "root", component: "Column", children }, ...components];
}

export const button = (id, text, more) => [
  { id, component: "Button", child: `${id}-text`, action: { event: { name: id } }, ...more },
  { id: `${id}-text`, component: "Text", text },
];

const months = [
  { month: "January", rent: 950, food: 412.5 },
  { month: "February", rent: 950, food: 388.2 },
  { month: "March", rent: 1020, food: 1455.75 },
  { month: "=April", rent: 1020, food: 97 },
];
const series = [
  { key: "rent", label: "Rent" },
  { key: "food", label: "Food" },
];
const rows = { path: "/months" };

/** A report with a form, which has each component that Steward adds to the basic catalog. */
export const budget = create(
  column([
    { id: "status", component: "Alert", title: "March was dear", text: { path: "/status" } },
    {
      id: "charts",
      component: "Tabs",
      tabs: [
        { title: "Bars", child: "bar" },
        { title: "Lines", child: "line" },
        { title: "Shares", child: "pie" },
      ],
    },
    { id: "bar", component: "Chart", variant: "bar", title: "By month", rows, category: "month", series },
    { id: "line", component: "Chart", variant: "line", title: "Trend", rows, category: "month", series },
    {
      id: "pie",
      component: "Chart",
      variant: "pie",
      title: "Food",
      rows,
      category: "month",
      series: series.slice(1),
    },
    {
      id: "table",
      component: "Table",
      title: "Spending",
      rows,
      columns: [{ key: "month", label: "Month" }, ...series],
    },
    { id: "more", component: "Accordion", items: [{ title: "The query", child: "query" }] },
    { id: "query", component: "CodeBlock", language: "sql", code: "SELECT month, sum(amount) FROM costs" },
    { id: "fields", component: "Row", children: ["name", "limit", "from"] },
    {
      id: "name",
      component: "TextField",
      label: "Name",
      value: { path: "/name" },
      checks: [
        { condition: { call: "required", args: { value: { path: "/name" } } }, message: "Give it a name." },
      ],
    },
    { id: "limit", component: "NumberField", label: "Limit", unit: "€", min: 0, value: { path: "/limit" } },
    { id: "from", component: "DateTimeInput", label: "From", enableDate: true, value: { path: "/from" } },
    {
      id: "kinds",
      component: "ChoicePicker",
      label: "Count",
      variant: "multipleSelection",
      displayStyle: "chips",
      options: series.map(({ key, label }) => ({ value: key, label })),
      value: { path: "/kinds" },
    },
    { id: "margin", component: "Slider", label: "Margin", max: 20, value: { path: "/margin" } },
    {
      id: "files",
      component: "FilePicker",
      label: "Statement",
      extensions: ["csv"],
      value: { path: "/files" },
    },
    { id: "remind", component: "CheckBox", label: "Remind me", value: { path: "/remind" } },
    ...button("save", "Set the budget", { variant: "primary" }),
  ]),
  {
    months,
    status: "Food cost **three times** as much.",
    limit: 1400,
    from: "2030-05-01",
    kinds: ["rent"],
    margin: 5,
  },
);

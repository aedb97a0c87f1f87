import {
  Catalog,
  DataContext,
  DataModel,
  MessageProcessor,
  type DynamicValue,
  type SurfaceModel,
  type ComponentApi,
} from "@a2ui/web_core/v0_9";
import type { Surface } from "@/bridge";
import { functions } from "./functions";
import { words, type Action, type Field, type Props, type View } from "./view";

/** It lists no components, so the processor does not check again what the host has. */
const catalog = new Catalog<ComponentApi>("steward", [], functions);

/** The members of a component that name others, or that must not be run while it is drawn. */
interface Links {
  children?: string[] | { componentId: string; path: string };
  child?: string;
  trigger?: string;
  content?: string;
  tabs?: { child: string }[];
  items?: { child: string }[];
  action?: { event: { name: string; context?: Members } } | { functionCall: { args: { url: unknown } } };
}

type Members = Record<string, unknown>;

const fields = [
  "TextField",
  "NumberField",
  "CheckBox",
  "ChoicePicker",
  "Slider",
  "DateTimeInput",
  "FilePicker",
];
const texts = ["text", "title", "label", "description", "url", "code"];

const isObject = (value: unknown): value is Members =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const mapValues = (members: Members, change: (value: unknown, key: string) => unknown): Members =>
  Object.fromEntries(Object.entries(members).map(([key, value]) => [key, change(value, key)]));

/** Returns the path that a value is bound to, spelled as the host does. */
function pathOf(value: unknown, scope: string): string | undefined {
  if (!isObject(value) || typeof value.path !== "string") return undefined;
  const path = value.path.startsWith("/") ? value.path : `${scope}/${value.path === "." ? "" : value.path}`;
  return `/${path.split("/").filter(Boolean).join("/")}`;
}

function process({ id: surfaceId, components = [], data = {} }: Surface): SurfaceModel<ComponentApi> {
  const processor = new MessageProcessor([catalog]);
  const version = "v0.9";
  processor.processMessages([
    { version, createSurface: { surfaceId, catalogId: catalog.id } },
    { version, updateComponents: { surfaceId, components: components as { component: string }[] } },
    { version, updateDataModel: { surfaceId, value: structuredClone(data) } },
  ]);
  return processor.model.getSurface(surfaceId) as SurfaceModel<ComponentApi>;
}

/** Returns the views of a surface that has components, with values in the slots of its fields. */
export function resolve(surface: Surface, values: Members = {}): View {
  const model = process(surface);
  const given = new DataModel(surface.data);
  for (const [slot, value] of Object.entries(values)) {
    if (slot.startsWith("/")) model.dataModel.set(slot, value ?? undefined);
  }

  function viewOf(id: string, scope: string): View {
    const { type = "", properties = {} } = model.componentsModel.get(id) ?? {};
    const { children, child, trigger, content, action, ...own } = properties as Links & Members;
    const context = new DataContext(model, scope || "/");
    const named = [child, trigger, content, ...(own.tabs ?? own.items ?? []).map((section) => section.child)];
    const below = [...named, ...(Array.isArray(children) ? children : [])].flatMap((id) =>
      id === undefined ? [] : viewOf(id, scope),
    );
    const list = pathOf(children, scope);
    if (list && children && !Array.isArray(children)) {
      const items = (given.get(list) ?? []) as unknown[];
      below.push(...items.map((_, index) => viewOf(children.componentId, `${list}/${index}`)));
    }

    const props = evaluate(own, context) as Props;
    const field = fields.includes(type) ? fieldOf(id, scope, type, own.value) : undefined;
    if (field && field.slot in values) props.value = values[field.slot];
    return {
      id,
      scope,
      component: type,
      props,
      children: below,
      field,
      action: actionOf(action, context, scope),
    };
  }

  function fieldOf(id: string, scope: string, type: string, value: unknown): Field {
    const path = pathOf(value, scope);
    const basis = JSON.stringify([type, path ? given.get(path) : value, scope && given.get(scope)]);
    return { slot: path ?? `#${id}${scope}`, basis };
  }

  return viewOf("root", "");
}

/** Works out the bindings and calls in a component's members. */
function evaluate(members: Members, context: DataContext): Members {
  const work = (value: unknown, key: string): unknown => {
    // A row may well have a column called "path".
    if (Array.isArray(value)) return key === "rows" ? value : value.map((item) => work(item, ""));
    if (!isObject(value)) return value;
    if (!("path" in value || "call" in value)) return evaluate(value, context);
    const result = context.resolveDynamicValue<unknown>(value as DynamicValue);
    return texts.includes(key) ? words(result) : (result ?? undefined);
  };
  return mapValues(members, work);
}

function actionOf(action: Links["action"], context: DataContext, scope: string): Action | undefined {
  const valueOf = (value: unknown) => context.resolveDynamicValue<unknown>(value as DynamicValue);
  if (!action) return undefined;
  if ("functionCall" in action) return { url: words(valueOf(action.functionCall.args.url)) };
  const declared = action.event.context ?? {};
  const paths = Object.values(declared).flatMap((value) => pathOf(value, scope) ?? []);
  return { name: action.event.name, context: mapValues(declared, valueOf), paths };
}

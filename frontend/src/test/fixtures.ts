export { default as schema } from "../../../protocol/schema.json";

const files = import.meta.glob("../../../protocol/fixtures/*.json", { eager: true, import: "default" });

/** The examples of each protocol type, by its name. The host's tests read the same files. */
export const fixtures = Object.fromEntries(
  Object.entries(files).map(([path, examples]) => [/(\w+)\.json$/.exec(path)[1], examples]),
);

/** Returns the example events up to and including the first of a type. */
export const eventsUntil = (type) =>
  fixtures.Event.slice(0, fixtures.Event.findIndex((event) => event.type === type) + 1);

import { DataModel } from "@a2ui/web_core/v0_9";
import { render, screen } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import { fakeHost } from "@/test/host";
import { Frame } from "./Frame";
import { resolve } from "./resolve";

const examples = import.meta.glob(
  "/node_modules/@a2ui/web_core/src/v0_9/schemas/catalogs/*/examples/*.json",
  {
    eager: true,
    exhaustive: true,
    import: "default",
  },
);

/** Folds messages as the host does, whose own tests take the same examples. */
function surfaceOf(messages) {
  const [components, data] = [new Map(), new DataModel()];
  for (const { updateComponents, updateDataModel } of structuredClone(messages)) {
    for (const component of updateComponents?.components ?? []) components.set(component.id, component);
    if (updateDataModel) data.set(updateDataModel.path ?? "/", updateDataModel.value);
  }
  return { id: "example", revision: 1, born: 1, components: [...components.values()], data: data.get("/") };
}

/** Returns the views that show before any tab or dialog is opened. */
const inSight = (view) => [
  view,
  ...view.children.slice(0, ["Tabs", "Modal"].includes(view.component) ? 1 : undefined).flatMap(inSight),
];

test("all examples are found", () => expect(Object.keys(examples)).toHaveLength(50));

test.for(Object.entries(examples).map(([path, { messages }]) => [path.split("/").at(-1), messages]))(
  "%s is drawn",
  ([, messages]) => {
    fakeHost();
    const complaints = [vi.spyOn(console, "error"), vi.spyOn(console, "warn")];
    const surface = surfaceOf(messages);
    const { container } = render(
      <Frame conversation="c" surface={surface} Markdown={({ text }) => text.replaceAll("\\", "")} />,
    );

    const root = resolve(surface);
    const shown = screen.getByRole("region").lastChild.textContent;
    for (const { props } of inSight(root))
      expect(shown).toContain((props.text ?? props.label ?? "").replace(/^#+ /, ""));
    expect(shown).not.toMatch(/^$|undefined|NaN|\[object|\$\{/);
    expect(container.querySelector(".lucide-dot, img, video, audio")).toBeNull();
    for (const complaint of complaints) expect(complaint).not.toHaveBeenCalled();
  },
);

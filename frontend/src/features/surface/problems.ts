import { t } from "@/i18n";
import { formatNumber } from "@/i18n/format";
import { fits } from "./functions";
import { flatten, words, type View } from "./view";

/** Returns the first thing that is wrong with a field, or that keeps a button from being pressed. */
export function problemOf({ component, props }: View): string | undefined {
  const { checks = [], value, min, max, validationRegexp } = props;
  const failed = checks.find(({ condition }) => !condition);
  if (failed) return failed.message || t.surface.misfit;
  if (validationRegexp && words(value) && !fits(words(value), validationRegexp)) return t.surface.misfit;
  if (component !== "NumberField" || typeof value !== "number") return undefined;
  if (typeof min === "number" && value < min) return t.surface.atLeast(formatNumber(min));
  return typeof max === "number" && value > max ? t.surface.atMost(formatNumber(max)) : undefined;
}

/** Reports whether a faulty field holds a button back: one that its context names or, for a primary button, any. */
export function isHeldBack(button: View, root: View): boolean {
  const paths = button.action && "paths" in button.action ? button.action.paths : [];
  const goes = (slot: string) =>
    button.props.variant === "primary" ||
    paths.some((path) => path === "/" || `${slot}/`.startsWith(`${path}/`));
  return flatten(root).some((view) => view.field && goes(view.field.slot) && problemOf(view));
}

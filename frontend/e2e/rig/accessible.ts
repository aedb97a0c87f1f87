import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

/** Runs axe on what the window shows, in both themes. They differ only in colours, so the second needs one rule. */
export async function expectAccessible(page) {
  const show = (theme) =>
    page.evaluate((theme) => {
      const before = document.documentElement.dataset.theme;
      document.documentElement.dataset.theme = theme;
      return before;
    }, theme);
  // The legacy mode spares a second page for each run, and leaves out only what is inside sandboxed frames.
  const axe = () =>
    new AxeBuilder({ page }).setLegacyMode().options({ iframes: false, resultTypes: ["violations"] });
  const findings = async (theme, builder) =>
    (await builder.analyze()).violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html }) => `${theme}, ${id}: ${html}`),
    );

  const chosen = await show("light");
  const light = await findings("light", axe().withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]));
  await show("dark");
  const dark = await findings("dark", axe().withRules(["color-contrast", "link-in-text-block"]));
  await show(chosen);
  expect([...light, ...dark]).toEqual([]);
}

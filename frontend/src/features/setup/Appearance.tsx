import clsx from "clsx";
import { RadioGroup } from "radix-ui";
import type { Theme } from "@/bridge";
import { t } from "@/i18n";
import { changePreferences } from "@/state/actions";
import { attempt, useSetup } from "@/state/store";
import { Group } from "./Group";
import { LanguageChoice } from "./LanguageChoice";

const themes: Theme[] = ["system", "light", "dark"];

export function Appearance() {
  const { theme } = useSetup().preferences;
  return (
    <div className="space-y-6">
      <Group title={t.settings.theme}>
        <RadioGroup.Root
          aria-label={t.settings.theme}
          value={theme}
          onValueChange={(theme) => attempt(changePreferences(() => ({ theme: theme as Theme })))}
          className="grid grid-cols-3 gap-3"
        >
          {themes.map((theme) => (
            <RadioGroup.Item
              key={theme}
              value={theme}
              className="group rounded-xl font-medium text-muted outline-offset-4 aria-checked:text-accent"
            >
              <span className="relative mb-2 block aspect-[8/5] overflow-hidden rounded-xl border border-edge ring-accent ring-offset-2 ring-offset-paper transition group-aria-checked:ring-2">
                <Miniature className={theme === "dark" ? "scheme-dark" : "scheme-light"} />
                {theme === "system" && <Miniature className="scheme-dark [clip-path:inset(0_0_0_50%)]" />}
              </span>
              {t.settings.themes[theme]}
            </RadioGroup.Item>
          ))}
        </RadioGroup.Root>
      </Group>
      <LanguageChoice />
    </div>
  );
}

/** The window in small, drawn with a theme's own colours. */
function Miniature({ className }: { className: string }) {
  return (
    <span className={clsx("own-scheme absolute inset-0 flex bg-paper", className)}>
      <span className="flex w-1/4 flex-col gap-1.5 border-r bg-sunken p-2.5 *:h-1.5 *:rounded-full *:bg-edge">
        <span />
        <span className="w-2/3" />
        <span className="w-5/6" />
      </span>
      <span className="flex flex-1 flex-col gap-1.5 p-3 *:rounded-full">
        <span className="mb-1 ml-auto h-3 w-1/2 bg-line" />
        <span className="h-1.5 bg-edge" />
        <span className="h-1.5 w-3/4 bg-edge" />
        <span className="mt-auto border bg-raised p-1">
          <span className="ml-auto block size-2.5 rounded-full bg-accent" />
        </span>
      </span>
    </span>
  );
}

import { changePreferences } from "@/state/actions";
import { attempt, useSetup } from "@/state/store";
import { MenuChoices } from "@/ui/Menu";
import { modes } from "@/ui/modes";
import { OpenMenu } from "@/ui/OpenMenu";
import type { Opened } from "@/ui/useOpener";

export function ModeMenu(opened: Opened) {
  const { mode } = useSetup().preferences;
  return (
    <OpenMenu {...opened} align="start" className="w-80">
      <MenuChoices
        options={modes()}
        value={mode}
        onChange={(mode) => attempt(changePreferences(() => ({ mode })))}
      />
    </OpenMenu>
  );
}

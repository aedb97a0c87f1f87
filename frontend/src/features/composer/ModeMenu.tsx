import { ChevronDown } from "lucide-react";
import { t } from "@/i18n";
import { changePreferences } from "@/state/actions";
import { attempt, useSetup } from "@/state/store";
import { Button } from "@/ui/Button";
import { Menu } from "@/ui/Menu";
import { modes } from "@/ui/modes";

export function ModeMenu() {
  const { mode } = useSetup().preferences;
  const chosen = modes().find(({ value }) => value === mode);
  return (
    <Menu
      align="start"
      options={modes()}
      value={mode}
      onChange={(mode) => attempt(changePreferences(() => ({ mode })))}
    >
      <Button
        look="ghost"
        size="small"
        icon={chosen?.icon}
        aria-label={t.composer.mode(chosen?.label ?? mode)}
      >
        {chosen?.label ?? mode}
        <ChevronDown className="size-3.5" />
      </Button>
    </Menu>
  );
}

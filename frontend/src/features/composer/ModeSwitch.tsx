import { ChevronDown } from "lucide-react";
import { t } from "@/i18n";
import { useSetup } from "@/state/store";
import { Button } from "@/ui/Button";
import { modes } from "@/ui/modes";
import { onDemand } from "@/ui/onDemand";
import { useOpener } from "@/ui/useOpener";

const ModeMenu = onDemand(async () => (await import("./ModeMenu")).ModeMenu);

export function ModeSwitch() {
  const { mode } = useSetup().preferences;
  const { trigger, opened } = useOpener("menu");
  const { icon, label = mode } = modes().find(({ value }) => value === mode) ?? {};
  return (
    <div className="relative flex">
      <Button {...trigger} look="ghost" size="small" icon={icon} aria-label={t.composer.mode(label)}>
        {label}
        <ChevronDown className="size-3.5" />
      </Button>
      {opened && <ModeMenu {...opened} />}
    </div>
  );
}

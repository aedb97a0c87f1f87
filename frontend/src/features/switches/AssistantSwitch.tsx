import { ChevronDown } from "lucide-react";
import { t } from "@/i18n";
import { nextAssistant } from "@/state/assistants";
import { useStore } from "@/state/store";
import { Avatar } from "@/ui/Avatar";
import { Button } from "@/ui/Button";
import { onDemand } from "@/ui/onDemand";
import { Plain } from "@/ui/Plain";
import { useOpener } from "@/ui/useOpener";

const AssistantMenu = onDemand(async () => (await import("./AssistantMenu")).AssistantMenu);

/** Names the assistant of the next request, and offers the others. */
export function AssistantSwitch() {
  const next = useStore(nextAssistant);
  const { trigger, opened } = useOpener("menu");
  const name = next?.name ?? t.name;
  return (
    <div className="relative flex">
      <Button {...trigger} look="ghost" size="small" aria-label={t.switches.assistant(name)}>
        <Avatar name={next?.name} />
        <span className="max-w-28 truncate @max-xl:hidden">
          <Plain text={name} />
        </span>
        <ChevronDown className="size-3.5" />
      </Button>
      {opened && <AssistantMenu {...opened} />}
    </div>
  );
}

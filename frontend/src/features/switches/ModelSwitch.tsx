import { ChevronDown, Cpu } from "lucide-react";
import { Popover } from "radix-ui";
import { useState } from "react";
import { t } from "@/i18n";
import { nextAssistant } from "@/state/assistants";
import { useSetup, useStore } from "@/state/store";
import { Button } from "@/ui/Button";
import { onDemand } from "@/ui/onDemand";
import { Plain } from "@/ui/Plain";
import { useSettingsLink } from "./useSettingsLink";

const ModelPicker = onDemand(async () => (await import("./ModelPicker")).ModelPicker);

/** Names the model of the next request, and offers the others. */
export function ModelSwitch() {
  const { server, ready } = useSetup();
  const own = useStore((store) => nextAssistant(store)?.model?.name);
  const [open, setOpen] = useState(false);
  const { trigger, showSettings } = useSettingsLink();
  const name = own ?? (ready ? server.model || t.sample.badge : t.header.noModel);
  return (
    <Popover.Root open={open} onOpenChange={ready ? setOpen : () => showSettings("model")}>
      <Popover.Trigger asChild>
        <Button ref={trigger} look="ghost" size="small" icon={Cpu} title={t.header.model}>
          <span className="max-w-40 truncate @max-xl:max-w-24">
            <Plain text={name} />
          </span>
          <ChevronDown className="size-3.5" />
        </Button>
      </Popover.Trigger>
      {open && <ModelPicker onSettings={showSettings} onDone={() => setOpen(false)} />}
    </Popover.Root>
  );
}

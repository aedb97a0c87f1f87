import { ChevronDown, Cpu } from "lucide-react";
import { t } from "@/i18n";
import { nextAssistant } from "@/state/assistants";
import { showSettings, useSetup, useStore } from "@/state/store";
import { Button } from "@/ui/Button";
import { onDemand } from "@/ui/onDemand";
import { Plain } from "@/ui/Plain";
import { useOpener } from "@/ui/useOpener";

const ModelPicker = onDemand(async () => (await import("./ModelPicker")).ModelPicker);

/** Names the model of the next request, and offers the others. */
export function ModelSwitch() {
  const { server, ready } = useSetup();
  const own = useStore((store) => nextAssistant(store)?.model?.name);
  const { trigger, opened } = useOpener("dialog");
  const name = own ?? (ready ? server.model || t.sample.badge : t.header.noModel);
  return (
    <>
      <Button
        {...trigger}
        onClick={ready ? trigger.onClick : () => showSettings("model")}
        look="ghost"
        size="small"
        icon={Cpu}
        title={t.header.model}
      >
        <span className="max-w-40 truncate @max-xl:max-w-24">
          <Plain text={name} />
        </span>
        <ChevronDown className="size-3.5" />
      </Button>
      {opened && <ModelPicker {...opened} />}
    </>
  );
}

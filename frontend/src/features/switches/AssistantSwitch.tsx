import { Check, ChevronDown, UsersRound, Wrench } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { t } from "@/i18n";
import { chooseAssistant, defaultAssistant, nextAssistant } from "@/state/assistants";
import { useSetup, useStore } from "@/state/store";
import { Avatar } from "@/ui/Avatar";
import { Button } from "@/ui/Button";
import { Plain } from "@/ui/Plain";
import { useSettingsLink } from "./useSettingsLink";

const item =
  "flex cursor-pointer items-center gap-2.5 rounded-lg px-2.5 py-1.5 outline-none data-highlighted:bg-wash";

/** Chooses the assistant of the open conversation, from its next request on. */
export function AssistantSwitch() {
  const { assistants = [] } = useSetup();
  const next = useStore(nextAssistant);
  const { trigger, showSettings } = useSettingsLink();
  const name = next?.name ?? t.name;
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button ref={trigger} look="ghost" size="small" aria-label={t.switches.assistant(name)}>
          <Avatar name={next?.name} />
          <span className="max-w-28 truncate @max-xl:hidden">
            <Plain text={name} />
          </span>
          <ChevronDown className="size-3.5" />
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={6}
          collisionPadding={12}
          className="z-20 max-h-(--radix-dropdown-menu-content-available-height) w-92 animate-rise overflow-y-auto rounded-xl border bg-raised p-1 text-sm shadow-float"
        >
          <DropdownMenu.RadioGroup value={next?.id ?? defaultAssistant} onValueChange={chooseAssistant}>
            <Item id={defaultAssistant} purpose={t.assistants.standard} />
            {assistants.map(({ id, name, purpose }) => (
              <Item key={id} id={id} name={name} purpose={purpose} />
            ))}
          </DropdownMenu.RadioGroup>
          <DropdownMenu.Separator className="-mx-1 my-1 border-t" />
          <DropdownMenu.Item className={item} onSelect={() => showSettings("assistants")}>
            <UsersRound className="mx-0.5 text-muted" />
            {t.switches.assistants}
          </DropdownMenu.Item>
          <DropdownMenu.Item className={item} onSelect={() => showSettings("tools")}>
            <Wrench className="mx-0.5 text-muted" />
            {t.switches.tools}
            <span className="ml-auto text-xs text-muted">{t.switches.toolsKey}</span>
          </DropdownMenu.Item>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

function Item({ id, name, purpose }: { id: string; name?: string; purpose?: string }) {
  return (
    <DropdownMenu.RadioItem value={id} textValue={name ?? t.name} className={item}>
      <Avatar name={name} />
      <span className="min-w-0 flex-1 font-medium wrap-anywhere">
        <Plain text={name ?? t.name} />
        {purpose && (
          <span className="line-clamp-2 text-xs font-normal text-muted">
            <Plain text={purpose} />
          </span>
        )}
      </span>
      <span className="w-4 text-accent">
        <DropdownMenu.ItemIndicator>
          <Check />
        </DropdownMenu.ItemIndicator>
      </span>
    </DropdownMenu.RadioItem>
  );
}

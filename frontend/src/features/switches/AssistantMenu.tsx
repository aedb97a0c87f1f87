import { Check, UsersRound, Wrench } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { t } from "@/i18n";
import { chooseAssistant, defaultAssistant, nextAssistant } from "@/state/assistants";
import { showSettings, useSetup, useStore } from "@/state/store";
import { Avatar } from "@/ui/Avatar";
import { menuItem, OpenMenu } from "@/ui/OpenMenu";
import { Plain } from "@/ui/Plain";
import type { Opened } from "@/ui/useOpener";

/** Chooses the assistant of the open conversation, from its next request on. */
export function AssistantMenu(opened: Opened) {
  const { assistants = [] } = useSetup();
  const next = useStore(nextAssistant);
  return (
    <OpenMenu {...opened} align="end" className="w-92">
      <DropdownMenu.RadioGroup value={next?.id ?? defaultAssistant} onValueChange={chooseAssistant}>
        <Item id={defaultAssistant} purpose={t.assistants.standard} />
        {assistants.map(({ id, name, purpose }) => (
          <Item key={id} id={id} name={name} purpose={purpose} />
        ))}
      </DropdownMenu.RadioGroup>
      <DropdownMenu.Separator className="-mx-1 my-1 border-t" />
      <DropdownMenu.Item className={menuItem} onSelect={() => showSettings("assistants")}>
        <UsersRound className="mx-0.5 text-muted" />
        {t.switches.assistants}
      </DropdownMenu.Item>
      <DropdownMenu.Item className={menuItem} onSelect={() => showSettings("tools")}>
        <Wrench className="mx-0.5 text-muted" />
        {t.switches.tools}
        <span className="ml-auto text-xs text-muted">{t.switches.toolsKey}</span>
      </DropdownMenu.Item>
    </OpenMenu>
  );
}

function Item({ id, name, purpose }: { id: string; name?: string; purpose?: string }) {
  return (
    <DropdownMenu.RadioItem value={id} textValue={name ?? t.name} className={menuItem}>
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

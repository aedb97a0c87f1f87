import { DropdownMenu } from "radix-ui";
import { t } from "@/i18n";
import { menuItem, OpenMenu } from "@/ui/OpenMenu";
import type { Opened } from "@/ui/useOpener";

const lengths = { five: 5, fifteen: 15, hour: 60, threeHours: 180, day: 24 * 60 };

export function SnoozeMenu({ onSnooze, ...opened }: Opened & { onSnooze: (minutes: number) => void }) {
  return (
    <OpenMenu {...opened} align="end" className="min-w-36">
      {(Object.keys(lengths) as (keyof typeof lengths)[]).map((name) => (
        <DropdownMenu.Item key={name} className={menuItem} onSelect={() => onSnooze(lengths[name])}>
          {t.alarm.lengths[name]}
        </DropdownMenu.Item>
      ))}
    </OpenMenu>
  );
}

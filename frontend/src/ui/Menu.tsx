import { Check } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactElement } from "react";
import type { Option } from "./Choice";
import { menuBox } from "./OpenMenu";

interface Choices<T> {
  options: Option<T>[];
  value: string;
  onChange: (value: T) => void;
}

interface Props<T> extends Choices<T>, DropdownMenu.DropdownMenuProps {
  align: "start" | "end";
  /** The button that opens the menu. */
  children: ReactElement;
}

/** One choice among several, behind a button. */
export function Menu<T extends string>({ options, value, onChange, align, children, ...root }: Props<T>) {
  return (
    <DropdownMenu.Root modal={false} {...root}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align={align}
          sideOffset={6}
          collisionPadding={12}
          className={`${menuBox} max-h-[min(20rem,var(--radix-dropdown-menu-content-available-height))] w-80`}
        >
          <MenuChoices options={options} value={value} onChange={onChange} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

export function MenuChoices<T extends string>({ options, value, onChange }: Choices<T>) {
  return (
    <DropdownMenu.RadioGroup value={value} onValueChange={(chosen) => onChange(chosen as T)}>
      {options.map(({ value, label, detail, icon: Icon }) => (
        <DropdownMenu.RadioItem
          key={value}
          value={value}
          className="flex cursor-pointer gap-2.5 rounded-lg px-2.5 py-1.5 outline-none data-highlighted:bg-wash"
        >
          {Icon && <Icon className="mt-0.5 text-muted" />}
          <span className="min-w-0 flex-1 font-medium wrap-anywhere">
            {label}
            {detail && <span className="block font-normal text-muted">{detail}</span>}
          </span>
          <span className="mt-0.5 w-4 text-accent">
            <DropdownMenu.ItemIndicator>
              <Check />
            </DropdownMenu.ItemIndicator>
          </span>
        </DropdownMenu.RadioItem>
      ))}
    </DropdownMenu.RadioGroup>
  );
}

import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import { RadioGroup } from "radix-ui";

export interface Option<T> {
  value: T;
  label: string;
  /** Options with a detail are stacked; those without are chips. */
  detail?: string;
  icon?: LucideIcon;
}

interface Props<T> {
  label: string;
  options: Option<T>[];
  value: string;
  onChange: (value: T) => void;
}

/** One choice among a few, all in view. */
export function Choice<T extends string>({ label, options, value, onChange }: Props<T>) {
  return (
    <div className="space-y-1.5">
      <p className="text-sm font-medium">{label}</p>
      <RadioGroup.Root
        aria-label={label}
        value={value}
        onValueChange={(chosen) => onChange(chosen as T)}
        className="flex flex-wrap gap-1.5"
      >
        {options.map(({ value, label, detail, icon: Icon }) => (
          <RadioGroup.Item
            key={value}
            value={value}
            className={clsx(
              "flex items-center gap-2 rounded-lg border bg-raised text-left text-sm transition hover:border-edge",
              "aria-checked:border-accent aria-checked:bg-accent/8 aria-checked:text-accent",
              detail ? "w-full gap-3 px-3 py-2" : "h-8 px-2.5",
            )}
          >
            {Icon && <Icon />}
            <span className="min-w-0 font-medium wrap-anywhere">
              {label}
              {detail && <span className="block font-normal text-muted">{detail}</span>}
            </span>
          </RadioGroup.Item>
        ))}
      </RadioGroup.Root>
    </div>
  );
}

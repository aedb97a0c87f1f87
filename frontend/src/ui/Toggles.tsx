import type { Option } from "./Choice";

interface Props<T> {
  label: string;
  options: Option<T>[];
  value: T[];
  onChange: (value: T[]) => void;
}

/** Any number of choices among a few, all in view. */
export function Toggles<T extends string>({ label, options, value: chosen, onChange }: Props<T>) {
  return (
    <div className="space-y-1.5">
      <p className="text-sm font-medium">{label}</p>
      <div role="group" aria-label={label} className="flex flex-wrap gap-1.5">
        {options.map(({ value, label }) => (
          <button
            key={value}
            type="button"
            aria-pressed={chosen.includes(value)}
            onClick={() =>
              onChange(
                chosen.includes(value) ? chosen.filter((other) => other !== value) : [...chosen, value],
              )
            }
            className="h-8 rounded-lg border bg-raised px-2.5 text-sm font-medium transition hover:border-edge aria-pressed:border-accent aria-pressed:bg-accent aria-pressed:text-on-accent"
          >
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}

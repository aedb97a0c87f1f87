import { Tabs } from "radix-ui";
import { Plain } from "@/ui/Plain";

export const tabLook =
  "h-6 shrink-0 rounded-md px-2 text-xs font-medium whitespace-nowrap text-muted -outline-offset-2 transition hover:text-ink";

/** The tabs of a Tabs.Root whose values are the places of their names. */
export function TabStrip({ label, names }: { label: string; names: string[] }) {
  return (
    <Tabs.List aria-label={label} className="flex min-w-0 gap-0.5 overflow-x-auto py-1">
      {names.map((name, index) => (
        <Tabs.Trigger
          key={index}
          value={String(index)}
          className={`${tabLook} aria-selected:bg-accent/10 aria-selected:text-accent`}
        >
          <Plain text={name} />
        </Tabs.Trigger>
      ))}
    </Tabs.List>
  );
}

import { Switch as Radix } from "radix-ui";

/** Something that is on or off, and takes effect at once. */
export function Switch(props: Radix.SwitchProps) {
  return (
    <Radix.Root
      className="h-5 w-9 shrink-0 rounded-full bg-muted/60 p-0.5 transition disabled:opacity-50 aria-checked:bg-accent"
      {...props}
    >
      <Radix.Thumb className="block size-4 rounded-full bg-raised shadow-soft transition-transform data-[state=checked]:translate-x-4" />
    </Radix.Root>
  );
}

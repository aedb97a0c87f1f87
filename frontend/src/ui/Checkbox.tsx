import { Check, Minus } from "lucide-react";
import { Checkbox as Radix } from "radix-ui";

export function Checkbox(props: Radix.CheckboxProps) {
  return (
    <Radix.Root
      className="grid size-4 shrink-0 place-items-center rounded-sm border border-accent bg-accent text-on-accent data-[state=unchecked]:border-muted data-[state=unchecked]:bg-raised"
      {...props}
    >
      <Radix.Indicator className="*:size-3 *:stroke-3">
        {props.checked === "indeterminate" ? <Minus /> : <Check />}
      </Radix.Indicator>
    </Radix.Root>
  );
}

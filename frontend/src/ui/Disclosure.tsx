import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { Collapsible } from "radix-ui";
import type { ReactNode } from "react";

interface Props extends Collapsible.CollapsibleProps {
  summary: ReactNode;
}

/** A line that unfolds. What it hides is not rendered. */
export function Disclosure({ summary, children, className, ...root }: Props) {
  return (
    <Collapsible.Root className={clsx("min-w-0", className)} {...root}>
      <Collapsible.Trigger className="group/fold flex max-w-full items-center gap-1.5 rounded-sm text-left text-sm text-muted transition hover:text-ink">
        {summary}
        <ChevronRight className="size-3.5 transition-transform group-aria-expanded/fold:rotate-90" />
      </Collapsible.Trigger>
      <Collapsible.Content>{children}</Collapsible.Content>
    </Collapsible.Root>
  );
}

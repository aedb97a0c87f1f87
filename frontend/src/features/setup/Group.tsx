// The parts that the pages of Settings are laid out with.
import type { ReactNode } from "react";

interface GroupProps {
  title: string;
  lead?: string;
  /** A control at the end of the title's line. */
  action?: ReactNode;
  children: ReactNode;
}

export function Group({ title, lead, action, children }: GroupProps) {
  return (
    <section aria-label={title} className="space-y-2 text-sm">
      <div className="flex items-center justify-between gap-3">
        <div>
          <h4 className="font-medium">{title}</h4>
          {lead && <p className="text-muted">{lead}</p>}
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}

export function Rows({ children }: { children: ReactNode }) {
  return <ul className="divide-y rounded-xl border bg-raised text-sm">{children}</ul>;
}

interface RowProps {
  /** What comes before the title, such as an icon. */
  start?: ReactNode;
  title: ReactNode;
  detail?: ReactNode;
  /** The row's controls. */
  children?: ReactNode;
}

export function Row({ start, title, detail, children }: RowProps) {
  return (
    <li className="flex items-center gap-3 px-3.5 py-2.5">
      {start}
      <div className="min-w-0 flex-1 wrap-anywhere">
        <div className="flex flex-wrap items-center gap-x-2 font-medium">{title}</div>
        {detail && <div className="text-muted">{detail}</div>}
      </div>
      <div className="flex shrink-0 items-center gap-1">{children}</div>
    </li>
  );
}

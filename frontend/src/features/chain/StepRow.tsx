import type { ReactNode } from "react";

/** One entry of the chain, joined to the next by a line. */
export function StepRow({ icon, children }: { icon: ReactNode; children: ReactNode }) {
  return (
    <li className="group/step flex gap-2.5">
      <div className="flex flex-col items-center gap-0.5 py-0.5 text-muted">
        {icon}
        <span className="flex-1 border-l group-last/step:hidden" />
      </div>
      <div className="min-w-0 flex-1 pb-2.5 group-last/step:pb-0">{children}</div>
    </li>
  );
}

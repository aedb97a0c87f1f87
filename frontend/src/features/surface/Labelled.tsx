import { useId, useState, type ReactNode } from "react";
import { useStage } from "./context";
import { problemOf } from "./problems";
import type { View } from "./view";

/** What ties a control to its label and its problem. */
interface Wiring {
  "aria-labelledby": string;
  "aria-describedby"?: string;
  "aria-invalid"?: boolean;
  id: string;
}

interface Props {
  view: View;
  hint?: string;
  /** Shown at the end of the label's line. */
  reading?: string;
  /** Puts the label after the control. */
  inline?: boolean;
  children: (wiring: Wiring, enter: (value: unknown) => void) => ReactNode;
}

/** A field's label and problem. The problem waits until the user has left the field, or tried to send. */
export function Labelled({ view, hint, reading, inline, children }: Props) {
  const { enter, insistent } = useStage();
  const [visited, setVisited] = useState(false);
  const id = useId();
  const { field, props } = view;
  const problem = visited || insistent ? problemOf(view) : undefined;
  const remark = problem ?? hint ?? props.accessibility?.description;
  const wiring = {
    id,
    "aria-labelledby": `${id}-label`,
    "aria-describedby": remark && `${id}-remark`,
    "aria-invalid": problem ? true : undefined,
  };
  const control = children(wiring, (value) => field && enter(field, value));
  const label = (
    <label id={`${id}-label`} htmlFor={id} className={props.label ? "min-w-0 wrap-anywhere" : "sr-only"}>
      {props.label || props.accessibility?.label || view.id}
    </label>
  );
  return (
    <div className="relative flex min-w-0 flex-col gap-1.5" onBlur={() => setVisited(true)}>
      {inline ? (
        <div className="flex items-center gap-2.5">
          {control}
          {label}
        </div>
      ) : (
        <>
          <div className={props.label || reading ? "flex gap-3 text-sm font-medium" : "contents"}>
            {label}
            {reading && <span className="ml-auto text-muted tabular-nums">{reading}</span>}
          </div>
          {control}
        </>
      )}
      {remark && (
        <p
          id={`${id}-remark`}
          className={problem ? "text-xs text-bad wrap-anywhere" : "text-xs text-muted wrap-anywhere"}
        >
          {remark}
        </p>
      )}
    </div>
  );
}

export const inputLook =
  "min-h-8 w-full min-w-0 rounded-lg border border-edge bg-raised px-2.5 text-sm -outline-offset-1 aria-invalid:border-bad";

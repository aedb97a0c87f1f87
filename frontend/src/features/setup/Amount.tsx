import { useId, useState, type ComponentProps } from "react";
import type { Preferences } from "@/bridge";
import { changePreferences } from "@/state/actions";
import { keyOf } from "@/ui/keys";
import { useAction } from "@/ui/useAction";
import { Row } from "./Group";

interface Props extends ComponentProps<"input"> {
  label: string;
  hint?: string;
  /** Returns the change that the text stands for, or else what is wrong with it. */
  read: (text: string) => string | ((preferences: Preferences) => Partial<Preferences>);
}

/** A row with a number, which is saved when the user leaves it or presses Enter. */
export function Amount({ label, hint, read, ...input }: Props) {
  const id = useId();
  const [problem, setProblem] = useState<string>();
  const saving = useAction();
  const error = problem ?? saving.error;

  function save({ value }: HTMLInputElement) {
    const change = read(value);
    setProblem(typeof change === "string" ? change : undefined);
    if (typeof change !== "string") saving.run(() => changePreferences(change));
  }

  const detail = (
    <div id={`${id}-detail`}>
      {hint}
      {error && (
        <p role="alert" className="text-bad">
          {error}
        </p>
      )}
    </div>
  );
  return (
    <Row title={<label htmlFor={id}>{label}</label>} detail={detail}>
      <input
        id={id}
        aria-describedby={`${id}-detail`}
        aria-invalid={Boolean(error)}
        inputMode="decimal"
        autoComplete="off"
        onBlur={(event) => save(event.currentTarget)}
        onKeyDown={(event) => keyOf(event) === "Enter" && save(event.currentTarget)}
        className="h-8 w-28 rounded-lg border border-edge bg-raised px-2.5 text-right tabular-nums -outline-offset-1 aria-invalid:border-bad"
        {...input}
      />
    </Row>
  );
}

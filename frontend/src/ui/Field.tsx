import { useId, type ComponentProps, type ReactNode } from "react";

interface Props extends ComponentProps<"input"> {
  label: string;
  hint?: string;
  /** A control that sits beside the input. */
  beside?: ReactNode;
}

export function Field({ label, hint, beside, ...input }: Props) {
  const id = useId();
  return (
    <div className="min-w-0 flex-1 space-y-1.5">
      <label htmlFor={id} className="block text-sm font-medium">
        {label}
      </label>
      <div className="flex gap-2">
        <input
          id={id}
          aria-describedby={hint && `${id}-hint`}
          autoComplete="off"
          spellCheck={false}
          className="h-8 w-full min-w-0 rounded-lg border border-edge bg-raised px-2.5 text-sm -outline-offset-1"
          {...input}
        />
        {beside}
      </div>
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

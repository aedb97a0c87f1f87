import type { ComponentProps } from "react";

interface Props extends Omit<ComponentProps<"textarea">, "className"> {
  value: string;
  /** The class that limits its height. */
  tallest: string;
}

/** A text box that grows with its text. A hidden copy gives it its height, also when the window is resized. */
export function GrowingText({ tallest, ...box }: Props) {
  return (
    <div className="relative text-lg *:px-4 *:pt-3 *:pb-1 *:whitespace-pre-wrap *:wrap-anywhere">
      <div aria-hidden className={`invisible overflow-hidden ${tallest}`}>{`${box.value} `}</div>
      <textarea
        {...box}
        className="absolute inset-0 size-full resize-none outline-none placeholder:truncate"
      />
    </div>
  );
}

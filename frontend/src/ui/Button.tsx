import clsx from "clsx";
import { Loader, type LucideIcon, type LucideProps } from "lucide-react";
import type { ComponentProps } from "react";

const looks = {
  primary: "bg-accent text-on-accent enabled:hover:bg-accent/90",
  danger: "bg-bad text-on-accent enabled:hover:bg-bad/90",
  outline: "border border-edge bg-raised enabled:hover:bg-sunken",
  ghost: "text-muted enabled:hover:bg-wash enabled:hover:text-ink",
};

const sizes = {
  small: "h-7 rounded-md px-2 text-sm",
  medium: "h-8 rounded-lg px-3 text-sm",
  large: "h-10 rounded-xl px-5 text-base",
};

export const Spinner = ({ className, ...rest }: LucideProps) => (
  <Loader className={clsx("spinner", className)} {...rest} />
);

interface ButtonProps extends ComponentProps<"button"> {
  look?: keyof typeof looks;
  size?: keyof typeof sizes;
  icon?: LucideIcon;
  /** Shows a spinner and ignores presses, without giving up the focus. */
  busy?: boolean;
}

export function Button(props: ButtonProps) {
  const {
    look = "outline",
    size = "medium",
    icon: Icon,
    busy,
    className,
    children,
    onClick,
    ...rest
  } = props;
  return (
    <button
      type="button"
      aria-disabled={busy}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      className={clsx(
        "inline-flex shrink-0 items-center justify-center gap-1.5 font-medium whitespace-nowrap",
        "transition disabled:opacity-50",
        looks[look],
        sizes[size],
        className,
      )}
      {...rest}
    >
      {busy ? <Spinner /> : Icon && <Icon />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<"button"> {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ icon: Icon, label, className, ...rest }: IconButtonProps) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(
        "grid size-7 shrink-0 place-items-center rounded-md transition",
        looks.ghost,
        className,
      )}
      {...rest}
    >
      <Icon />
    </button>
  );
}

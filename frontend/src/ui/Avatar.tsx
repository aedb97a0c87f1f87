import clsx from "clsx";
import { Sparkles } from "lucide-react";

/** An assistant's initial. Without a name, it stands for the default one. */
export function Avatar({ name, large }: { name: string | undefined; large?: boolean }) {
  const [initial] = name?.trim() ?? "";
  return (
    <span
      aria-hidden
      className={clsx(
        "grid shrink-0 place-items-center bg-accent/12 font-semibold text-accent uppercase",
        large ? "size-9 rounded-xl text-lg" : "size-5 rounded-md text-xs *:size-3!",
      )}
    >
      {initial ?? <Sparkles />}
    </span>
  );
}

import clsx from "clsx";
import { ConciergeBell } from "lucide-react";

export function Logo({ large }: { large?: boolean }) {
  return (
    <span
      className={clsx(
        "grid shrink-0 place-items-center bg-accent text-on-accent",
        large ? "size-13 rounded-2xl *:size-7" : "size-6 rounded-[7px] *:size-3.5 *:stroke-[2.25]",
      )}
    >
      <ConciergeBell />
    </span>
  );
}

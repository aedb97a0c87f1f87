import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Plain } from "./Plain";

const tones = {
  info: { Icon: Info, colour: "bg-wash text-muted", role: undefined },
  good: { Icon: CircleCheck, colour: "bg-good/10 text-good", role: "status" },
  warn: { Icon: TriangleAlert, colour: "bg-warn/10 text-warn", role: undefined },
  bad: { Icon: CircleAlert, colour: "bg-bad/10 text-bad", role: "alert" },
};

interface Props {
  tone: keyof typeof tones;
  /** Without text there is no note. */
  text: string | undefined;
  className?: string;
  action?: ReactNode;
}

/** A sentence that needs attention. */
export function Note({ tone, text, className, action }: Props) {
  if (!text) return null;
  const { Icon, colour, role } = tones[tone];
  return (
    <div
      role={role}
      className={clsx("flex items-center gap-3 rounded-lg px-3 py-2 text-sm", colour, className)}
    >
      <p className="flex min-w-0 flex-1 gap-2 whitespace-pre-wrap wrap-anywhere">
        <Icon className="mt-0.5" />
        <Plain text={text} multiline />
      </p>
      {action}
    </div>
  );
}

import { MousePointerClick } from "lucide-react";
import { Fragment } from "react";
import type * as wire from "@/bridge";
import { t } from "@/i18n";
import { Plain } from "@/ui/Plain";

/** The bubble of a request that a surface's button made. */
export function Submitted({ submitted: { button, values = [] } }: { submitted: wire.Submitted }) {
  return (
    <div className="mb-5 ml-auto w-fit max-w-[85%] space-y-1.5 rounded-2xl rounded-br-md bg-wash px-4 py-2.5 wrap-anywhere">
      <p className="flex items-center gap-2 text-lg">
        <MousePointerClick role="img" aria-label={t.surface.pressed} className="text-muted" />
        <Plain text={button} />
      </p>
      {values.length > 0 && (
        <dl className="grid grid-cols-[fit-content(12rem)_auto] gap-x-4 gap-y-0.5 text-sm">
          {values.map(({ label, text }, index) => (
            <Fragment key={index}>
              <dt className="text-muted">
                <Plain text={label} />
              </dt>
              <dd>
                <Plain text={text} />
              </dd>
            </Fragment>
          ))}
        </dl>
      )}
    </div>
  );
}

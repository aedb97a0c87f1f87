import clsx from "clsx";
import { Check } from "lucide-react";
import { useState } from "react";
import { t } from "@/i18n";
import { Plain } from "@/ui/Plain";
import type { Drawn } from "./context";
import { inputLook, Labelled } from "./Labelled";
import { strings } from "./view";

const chip =
  "min-h-8 gap-1.5 rounded-lg border border-edge bg-raised px-2.5 py-1 text-sm font-medium has-checked:border-accent has-checked:bg-accent/8 has-checked:text-accent has-focus-visible:outline-2 has-focus-visible:outline-offset-1 has-focus-visible:outline-accent";

export function ChoicePicker({ view }: Drawn) {
  const { options = [], variant, displayStyle, filterable } = view.props;
  const [filter, setFilter] = useState("");
  const [many, chips] = [variant === "multipleSelection", displayStyle === "chips"];
  const chosen = strings(view.props.value);
  const shown = options.filter(({ label }) => label.toLowerCase().includes(filter.trim().toLowerCase()));
  const toggled = (value: string) =>
    chosen.includes(value) ? chosen.filter((other) => other !== value) : [...chosen, value];
  return (
    <Labelled view={view}>
      {(wiring, enter) => (
        <>
          {filterable && (
            <input
              aria-label={t.surface.filter}
              placeholder={t.surface.filter}
              value={filter}
              onChange={(event) => setFilter(event.target.value)}
              className={inputLook}
            />
          )}
          <div
            role={many ? "group" : "radiogroup"}
            {...wiring}
            aria-invalid={undefined}
            className={clsx(
              "-m-1 flex max-h-64 gap-1.5 overflow-y-auto p-1",
              chips ? "flex-wrap" : "flex-col",
            )}
          >
            {shown.map(({ label, value }, index) => (
              <label
                key={index}
                className={clsx(
                  "relative flex cursor-pointer items-center wrap-anywhere",
                  chips ? chip : "gap-2.5",
                )}
              >
                <input
                  type={many ? "checkbox" : "radio"}
                  name={wiring.id}
                  checked={chosen.includes(value)}
                  onChange={() => enter(many ? toggled(value) : [value])}
                  className={clsx(
                    "peer cursor-pointer appearance-none",
                    chips
                      ? "absolute inset-0 outline-none"
                      : "size-4 shrink-0 border border-muted bg-raised checked:border-accent",
                    !chips && (many ? "rounded-sm checked:bg-accent" : "rounded-full checked:border-5"),
                  )}
                />
                {many && (
                  <Check
                    className={clsx(
                      "pointer-events-none hidden stroke-3! peer-checked:block",
                      chips ? "size-3.5!" : "absolute left-0.5 size-3! text-on-accent",
                    )}
                  />
                )}
                <Plain text={label} />
              </label>
            ))}
            {shown.length === 0 && <p className="text-sm text-muted">{t.surface.noOptions}</p>}
          </div>
        </>
      )}
    </Labelled>
  );
}

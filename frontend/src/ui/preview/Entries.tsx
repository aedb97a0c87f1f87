import { Fragment } from "react";
import type { Entry } from "@/bridge";
import { t } from "@/i18n";
import { readRepeat } from "@/i18n/repeat";
import { Plain } from "@/ui/Plain";

function inWords(rule: string): string {
  const repeat = readRepeat(rule);
  return repeat ? t.effects.every(repeat) : rule;
}

/** Emails or events, each with its title, its named lines and its text. */
export function Entries({ entries }: { entries: Entry[] }) {
  return (
    <div className="divide-y">
      {entries.map(({ title, fields = [], body }, index) => (
        <div key={index} className="space-y-2 px-5 py-3.5 wrap-anywhere">
          <h3 className="text-lg/6 font-semibold tracking-tight">
            <Plain text={title} />
          </h3>
          {fields.length > 0 && (
            <dl className="grid grid-cols-[fit-content(35%)_1fr] gap-x-4 gap-y-0.5 text-sm">
              {fields.map(({ name, value, repeat }, index) => (
                <Fragment key={index}>
                  <dt className="text-muted">
                    <Plain text={name} />
                  </dt>
                  <dd>
                    <Plain text={repeat ? inWords(value) : value} />
                  </dd>
                </Fragment>
              ))}
            </dl>
          )}
          {body && (
            <p className="border-t pt-2.5 whitespace-pre-wrap [tab-size:4]">
              <Plain text={body} multiline />
            </p>
          )}
        </div>
      ))}
    </div>
  );
}

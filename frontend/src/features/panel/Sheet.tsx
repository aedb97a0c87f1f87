// The ways to show a page. The host has parsed the file: the window gets only pixels and text.
import clsx from "clsx";
import { useState } from "react";
import type { Sheet } from "@/bridge";
import { t } from "@/i18n";
import { Plain } from "@/ui/Plain";
import { Bitmap } from "@/ui/preview/Bitmap";
import { centre } from "@/ui/preview/centre";
import { Prose } from "@/ui/preview/Prose";

const percent = (fraction: number) => `${fraction * 100}%`;

export function PagePicture({
  sheet: { page, picture = "", marks = [] },
  zoom,
}: {
  sheet: Sheet;
  zoom: number;
}) {
  const [drawn, setDrawn] = useState(false);
  return (
    <div className={clsx("p-3", !drawn && "invisible")} style={{ width: percent(zoom) }}>
      <div className="relative overflow-hidden rounded-sm shadow-soft">
        <Bitmap data={picture} label={t.viewer.picture(page)} onDrawn={setDrawn} className="w-full" />
        {drawn &&
          marks.map(({ left, top, width, height }, index) => (
            <mark
              key={`${index} ${zoom}`}
              ref={index === 0 ? centre : undefined}
              style={{
                left: percent(left),
                top: percent(top),
                width: percent(width),
                height: percent(height),
              }}
              className="absolute rounded-xs bg-marker mix-blend-multiply ring-1 ring-marker"
            />
          ))}
      </div>
    </div>
  );
}

export function PageProse({ sheet: { columns, before, quote, after } }: { sheet: Sheet }) {
  const lead = (columns ? `${columns}\n| --- |\n` : "") + before;
  return (
    <Prose text={lead + quote + after} quoted={{ start: lead.length, end: lead.length + quote.length }} />
  );
}

/** The text of a page. That of a file which is itself text keeps its columns. */
export function PageText({ sheet: { before, quote, after, picture } }: { sheet: Sheet }) {
  if (before + quote + after === "")
    return <p className="p-8 text-center text-sm text-muted">{t.viewer.noText}</p>;
  return (
    <p
      className={clsx(
        "px-5 py-4 whitespace-pre-wrap wrap-anywhere [tab-size:4]",
        picture ? "text-sm" : "font-mono text-xs/5",
      )}
    >
      <Plain text={before} multiline />
      {quote && (
        <mark ref={centre} className="rounded-xs bg-marker text-on-marker">
          <Plain text={quote} multiline />
        </mark>
      )}
      <Plain text={after} multiline />
    </p>
  );
}

// The two ways to show a page. The host has parsed the file: the window gets only pixels and text.
import clsx from "clsx";
import { useEffect, useRef, useState } from "react";
import type { Sheet } from "@/bridge";
import { t } from "@/i18n";
import { attempt } from "@/state/store";
import { Plain } from "@/ui/Plain";

const centre = (mark: HTMLElement | null) => void mark?.scrollIntoView({ block: "center", inline: "center" });
const percent = (fraction: number) => `${fraction * 100}%`;

/** Draws on a canvas, since the Content-Security-Policy allows an image no data: or blob: address. */
export function PagePicture({
  sheet: { page, picture = "", marks = [] },
  zoom,
}: {
  sheet: Sheet;
  zoom: number;
}) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [drawn, setDrawn] = useState(false);
  useEffect(() => {
    let wanted = true;
    async function draw() {
      const bytes = Uint8Array.from(atob(picture), (byte) => byte.charCodeAt(0));
      const bitmap = await createImageBitmap(new Blob([bytes]));
      if (wanted && canvas.current) {
        Object.assign(canvas.current, { width: bitmap.width, height: bitmap.height });
        canvas.current.getContext("2d")?.drawImage(bitmap, 0, 0);
        setDrawn(true);
      }
      bitmap.close();
    }
    attempt(draw());
    return () => {
      wanted = false;
    };
  }, [picture]);

  return (
    <div className={clsx("p-3", !drawn && "invisible")} style={{ width: percent(zoom) }}>
      <div className="relative overflow-hidden rounded-sm shadow-soft">
        <canvas ref={canvas} role="img" aria-label={t.viewer.picture(page)} className="w-full" />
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

import type { Thumbnail } from "@/bridge";
import { t } from "@/i18n";
import { formatNumber } from "@/i18n/format";
import { Bitmap } from "./Bitmap";

/** The longest side of a page and of a picture, in pixels. */
const sides = { usual: { page: 124, picture: 200 }, large: { page: 240, picture: 480 } };

/** A picture, or pages in their order. Each page has the same longest side, so that a turned one looks turned. */
export function Thumbnails({ thumbnails, large }: { thumbnails: Thumbnail[]; large: boolean }) {
  const side = sides[large ? "large" : "usual"];
  return (
    <ul className="flex min-h-full flex-wrap content-start items-end gap-3 bg-sunken p-3">
      {thumbnails.map(({ page, width, height, data }, index) => {
        const scale = (page ? side.page : side.picture) / Math.max(width, height);
        return (
          <li
            key={index}
            className="max-w-full space-y-1 text-center text-xs text-muted tabular-nums only:mx-auto"
          >
            <Bitmap
              data={data}
              label={page ? t.viewer.picture(page) : t.preview.picture}
              style={{ width: width * scale, aspectRatio: `${width} / ${height}` }}
              className="max-w-full rounded-xs shadow-soft ring-1 ring-line"
            />
            {page && <p aria-hidden>{formatNumber(page)}</p>}
          </li>
        );
      })}
    </ul>
  );
}

import { useEffect, useRef, useState, type ComponentProps } from "react";
import { t } from "@/i18n";

interface Props extends ComponentProps<"canvas"> {
  /** A JPEG or a PNG that the host drew, in base64. */
  data: string;
  label: string;
  /** Must keep its identity from one render to the next. */
  onDrawn?: (drawn: true) => void;
}

/** Draws on a canvas, since the Content-Security-Policy allows an image no data: or blob: address. */
export function Bitmap({ data, label, onDrawn, ...rest }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [broken, setBroken] = useState(false);
  useEffect(() => {
    let wanted = true;
    async function draw() {
      const bytes = Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0));
      const bitmap = await createImageBitmap(new Blob([bytes]));
      if (wanted && canvas.current) {
        Object.assign(canvas.current, { width: bitmap.width, height: bitmap.height });
        canvas.current.getContext("2d")?.drawImage(bitmap, 0, 0);
      }
      bitmap.close();
    }
    void draw()
      .catch(() => setBroken(true))
      .then(() => wanted && onDrawn?.(true));
    return () => {
      wanted = false;
    };
  }, [data, onDrawn]);
  if (broken) return <p className="p-3 text-xs text-muted">{t.preview.undrawn}</p>;
  return <canvas ref={canvas} role="img" aria-label={label} {...rest} />;
}

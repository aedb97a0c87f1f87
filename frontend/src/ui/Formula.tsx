import katex from "katex";
import { useLayoutEffect, useRef } from "react";

/** Typesets TeX. KaTeX builds DOM nodes, and without trust it makes no link, image or attribute. */
export default function Formula({ tex, block }: { tex: string; block: boolean }) {
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!element.current) return;
    const options = { displayMode: block, trust: false, throwOnError: false, strict: false, maxSize: 4 };
    katex.render(tex, element.current, { ...options, errorColor: "var(--color-bad)" });
  }, [tex, block]);
  return <span ref={element} className={block ? "block overflow-x-auto overflow-y-hidden" : undefined} />;
}

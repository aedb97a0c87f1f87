/**
 * Scrolls to the element or, with a direction, scrolls the nearest box around it that can. It returns where that box then is.
 *
 * @this {Element}
 * @param {"" | "up" | "down" | "top" | "bottom"} direction
 */
export default async function (direction) {
  const page = document.scrollingElement ?? document.documentElement;
  /** @param {Element} e */
  const scrolls = (e) =>
    e.scrollHeight > e.clientHeight + 1 && (e === page || /auto|scroll/.test(getComputedStyle(e).overflowY));
  /** @param {Element | null} e @returns {Element | undefined} */
  const around = (e) => {
    if (!e || scrolls(e)) return e ?? undefined;
    return around(
      e.assignedSlot ?? e.parentElement ?? (e.parentNode instanceof ShadowRoot ? e.parentNode.host : null),
    );
  };
  // Many an application keeps its page still, and scrolls a pane in the middle.
  const middle =
    this === document.documentElement ? document.elementFromPoint(innerWidth / 2, innerHeight / 2) : null;
  const box = around(this) ?? around(middle) ?? page;
  const screen = box.clientHeight * 0.9;
  if (direction === "") this.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  else
    box.scrollBy({
      top: { up: -screen, down: screen, top: -box.scrollHeight, bottom: box.scrollHeight }[direction],
      behavior: "instant",
    });
  // A feed adds its next items once it has seen the scroll.
  await new Promise((resolve) => setTimeout(resolve, 150));
  return {
    above: Math.round(Math.abs(box.scrollTop)),
    below: Math.round(box.scrollHeight - box.clientHeight - Math.abs(box.scrollTop)),
  };
}

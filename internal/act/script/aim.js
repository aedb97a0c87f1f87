/**
 * Finds a point of the frame's viewport at which the mouse would reach the element, or says what is in the way.
 * With a point, the element is an <iframe>, and the point is one of the frame that it holds.
 *
 * @this {Element}
 * @param {{x: number, y: number} | null} inner
 * @param {boolean} centre whether to scroll to it even if it is in view, which gets it out from under a fixed bar
 * @param {boolean} enabled whether it must be enabled
 * @returns {Promise<{x?: number, y?: number, obstacle?: string, cover?: string, near?: boolean}>}
 */
export default async function (inner, centre, enabled) {
  // A frame that is out of sight is not painted, so the timer stands in.
  const painted = () =>
    new Promise((resolve) => {
      requestAnimationFrame(resolve);
      setTimeout(resolve, 100);
    });
  /** @param {Element} e @returns {Element | null} */
  const parent = (e) =>
    e.assignedSlot ?? e.parentElement ?? (e.parentNode instanceof ShadowRoot ? e.parentNode.host : null);
  /** @param {Element | null} e */
  const lineage = (e) => {
    const all = [];
    for (; e; e = parent(e)) all.push(e);
    return all;
  };
  /** @param {Element} e */
  const shown = (e) =>
    e.checkVisibility({ visibilityProperty: true }) &&
    [...e.getClientRects()].some((r) => r.width > 1 && r.height > 1);

  if (enabled && (this.matches(":disabled") || lineage(this).some((e) => e.ariaDisabled === "true")))
    return { obstacle: "disabled" };
  // A styled checkbox is hidden, and its label is what people click.
  const labels =
    this instanceof HTMLInputElement && ["checkbox", "radio", "file"].includes(this.type)
      ? [...(this.labels ?? [])]
      : [];
  const faces = [this, ...labels].filter(shown);
  if (faces.length === 0) return { obstacle: "hidden" };

  /** @type {Element | undefined} */
  let cover;
  for (const face of faces) {
    if (!inner)
      face.scrollIntoView({
        block: centre ? "center" : "nearest",
        inline: centre ? "center" : "nearest",
        behavior: "instant",
      });
    await painted();
    const box = face.getBoundingClientRect();
    await painted();
    if (JSON.stringify(box) !== JSON.stringify(face.getBoundingClientRect())) return { obstacle: "moving" };

    const points = [];
    if (inner && face instanceof HTMLElement) {
      const style = getComputedStyle(face);
      points.push({
        x:
          box.x +
          ((face.clientLeft + parseFloat(style.paddingLeft) + inner.x) * box.width) / face.offsetWidth,
        y:
          box.y +
          ((face.clientTop + parseFloat(style.paddingTop) + inner.y) * box.height) / face.offsetHeight,
      });
    } else {
      for (const r of face.getClientRects()) {
        const [left, top] = [Math.max(r.left, 0), Math.max(r.top, 0)];
        const [width, height] = [Math.min(r.right, innerWidth) - left, Math.min(r.bottom, innerHeight) - top];
        if (width <= 0 || height <= 0) continue;
        for (const share of [0.5, 0.15, 0.85])
          points.push({ x: left + width * share, y: top + height * share });
      }
    }
    const root = /** @type {Document | ShadowRoot} */ (face.getRootNode());
    for (const point of points) {
      const hit = root.elementFromPoint(point.x, point.y);
      // Text that is slotted into a shadow tree's button counts as its host's.
      const slotted =
        root instanceof ShadowRoot &&
        hit === root.host &&
        root.elementsFromPoint(point.x, point.y).includes(face);
      if (slotted || lineage(hit).some((e) => faces.includes(e))) return point;
      cover ??= hit ?? undefined;
    }
  }
  if (!cover) return { obstacle: "outside" };

  const own = lineage(this);
  const apart = lineage(cover).filter((e) => !own.includes(e));
  const whole = apart.findLast((e) => getComputedStyle(e).position !== "static") ?? cover;
  const words =
    whole.ariaLabel ?? (whole instanceof HTMLElement && !own.includes(whole) ? whole.innerText : "");
  const name = whole.role ?? whole.localName + (whole.id && "#" + whole.id);
  // A floating label or a placeholder is no larger than a few times its field, and starts beside it.
  const near =
    !inner &&
    whole.getBoundingClientRect().height <= 3 * this.getBoundingClientRect().height &&
    own.slice(1, 4).some((e) => e !== document.body && e !== document.documentElement && e.contains(whole));
  return { obstacle: "covered", cover: `${name} ${words.trim() && `"${words.trim().slice(0, 200)}"`}`, near };
}

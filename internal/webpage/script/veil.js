/**
 * Makes the element transparent, or lifts that again, without changing the page's markup.
 * It reports whether the veil holds, or held until now.
 * @this {Element}
 * @param {boolean} on
 */
export default function (on) {
  const id = "steward-veil";
  // It ends by itself, should the host be unable to lift it.
  if (on) this.animate({ opacity: [0, 0] }, { id, duration: 30_000 });
  const holds = getComputedStyle(this).opacity === "0";
  if (!on) for (const veil of this.getAnimations()) if (veil.id === id) veil.cancel();
  return holds;
}

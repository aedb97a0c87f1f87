/**
 * Scrolls to a position, if one is given, lets the page draw what is there, and says where it stands.
 * At the end it gives the page two seconds to load more.
 * @this {HTMLElement}
 * @param {number} [top]
 * @param {number} [wait] in milliseconds
 */
export default async function (top, wait = 0) {
  const isPage = this === document.documentElement;
  const box = isPage ? (document.scrollingElement ?? this) : this;
  /** @type {(ms: number) => Promise<void>} */
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const frame = () => Promise.race([new Promise(requestAnimationFrame), pause(500)]);

  if (top !== undefined) {
    box.scrollTo({ top, behavior: "instant" });
    await frame();
    await frame();
    await pause(wait);
    const atEnd = () => box.scrollTop + box.clientHeight >= box.scrollHeight - 1;
    for (let waited = 0; waited < 2000 && atEnd(); waited += 50) await pause(50);
  }
  return {
    top: box.scrollTop,
    height: box.clientHeight,
    total: box.scrollHeight,
    box: this.getBoundingClientRect().height,
  };
}

const restAfterMillis = 10_000;
const signsOfLife = ["keydown", "pointerdown", "focusin"];

/** Holds the caret still while the user is, until the returned function is called. Each blink paints the window. */
export function restCaret(): () => void {
  const rest = (resting: boolean) => document.documentElement.toggleAttribute("data-resting", resting);
  let timer: number | undefined;
  function stir() {
    rest(false);
    clearTimeout(timer);
    timer = window.setTimeout(() => rest(true), restAfterMillis);
  }
  stir();
  for (const sign of signsOfLife) document.addEventListener(sign, stir, true);
  return () => {
    clearTimeout(timer);
    for (const sign of signsOfLife) document.removeEventListener(sign, stir, true);
  };
}

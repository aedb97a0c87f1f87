/** As a ref, it gives its element the focus if that was lost with the view before. */
export function rescueFocus(element: HTMLElement | null): void {
  if (document.activeElement === document.body) element?.focus({ preventScroll: true });
}

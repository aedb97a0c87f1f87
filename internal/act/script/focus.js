/**
 * Gives the element the keyboard, and reports whether it took it.
 *
 * @this {HTMLElement}
 * @param {"keep" | "all" | "end"} selection
 */
export default function (selection) {
  // In an editor, only the outermost element takes the focus.
  const editor = this.isContentEditable ? this.closest("[contenteditable]") : null;
  const target = editor instanceof HTMLElement ? editor : this;
  const root = /** @type {Document | ShadowRoot} */ (this.getRootNode());
  window.focus();
  target.focus();
  if (root.activeElement !== target) return false;
  if (selection === "keep") return true;
  if (this instanceof HTMLInputElement || this instanceof HTMLTextAreaElement) this.select();
  else getSelection()?.selectAllChildren(this);
  // This works in the fields of numbers and addresses too, which have no selection range.
  if (selection === "end") getSelection()?.modify("move", "forward", "documentboundary");
  return true;
}

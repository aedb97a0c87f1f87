/**
 * Says what kind of field the element is, and what it offers. It reads no text that was typed.
 *
 * @this {Element}
 */
export default function () {
  /** @param {string} kind */
  const field = (kind, more = {}) => ({ kind, name: this.getAttribute("name") ?? "", ...more });
  if (this instanceof HTMLSelectElement) {
    const options = [...this.options].map((o) => ({
      label: o.label,
      value: o.value,
      disabled: o.matches(":disabled"),
      selected: o.selected,
    }));
    return field("select", { options, multiple: this.multiple });
  }
  if (this instanceof HTMLTextAreaElement) return field("lines", { readOnly: this.readOnly });
  if (this instanceof HTMLInputElement) {
    if (["checkbox", "radio"].includes(this.type))
      return field(this.type, { checked: this.checked, value: this.value });
    if (this.type === "file") return field("file", { multiple: this.multiple });
    if (["submit", "image", "button", "reset", "hidden"].includes(this.type)) return field("");
    const picked = ["date", "time", "datetime-local", "month", "week", "color", "range"].includes(this.type);
    return field(picked ? "picker" : "line", { type: this.type, readOnly: this.readOnly });
  }
  if (this instanceof HTMLElement && this.isContentEditable) return field("rich");
  if (["checkbox", "switch", "menuitemcheckbox"].includes(this.role ?? ""))
    return field("checkbox", { checked: this.ariaChecked === "true" });
  if (["radio", "menuitemradio"].includes(this.role ?? ""))
    return field("radio", { checked: this.ariaChecked === "true" });
  return field("");
}

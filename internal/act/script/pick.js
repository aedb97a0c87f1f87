/**
 * Sets a field whose picker is the browser's own, out of the reach of input events, and tells the page as that picker would.
 * It reports false, and changes nothing, if the field cannot hold the value.
 *
 * @this {HTMLInputElement | HTMLSelectElement}
 * @param {string | number[]} value a text, or the indexes of the options
 */
export default function (value) {
  if (this instanceof HTMLSelectElement && Array.isArray(value)) {
    this.focus();
    this.selectedIndex = -1;
    for (const [i, option] of [...this.options].entries()) if (value.includes(i)) option.selected = true;
  } else if (typeof value === "string") {
    const trial = Object.assign(document.createElement("input"), { type: this.type, value });
    if (value !== "" && trial.value === "") return false;
    this.focus();
    this.value = value;
  }
  this.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  this.dispatchEvent(new Event("change", { bubbles: true }));
  return true;
}

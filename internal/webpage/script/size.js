/** Counts the document's elements and characters, which is far quicker than listing them. */
export default function () {
  return [document.getElementsByTagName("*").length, document.firstElementChild?.textContent.length ?? 0];
}

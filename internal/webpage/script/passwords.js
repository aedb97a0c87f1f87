/**
 * Lists the inputs that have been password fields, and what each last held.
 * The first call in a document starts to watch for them.
 */
export default function () {
  const world = /** @type {{ passwords?: Map<HTMLInputElement, string> }} */ (globalThis);
  if (!world.passwords) {
    /** @type {Map<HTMLInputElement, string>} */
    const fields = (world.passwords = new Map());

    /** @type {(target: unknown, wasPassword?: boolean) => void} */
    const note = (target, wasPassword) => {
      if (
        target instanceof HTMLInputElement &&
        (wasPassword || target.type === "password" || fields.has(target))
      ) {
        fields.set(target, target.value || (fields.get(target) ?? ""));
      }
    };
    const observer = new MutationObserver((changes) => {
      for (const change of changes) note(change.target, change.oldValue?.toLowerCase() === "password");
    });
    /** @param {Node} root */
    const observe = (root) => {
      observer.observe(root, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
    };
    /** @param {Event} event */
    const onUse = (event) => {
      const path = event.composedPath();
      note(path[0]);
      for (const step of path) if (step instanceof ShadowRoot) observe(step);
    };
    observe(document);
    for (const type of ["focusin", "input", "pointerdown"]) addEventListener(type, onUse, true);
  }
  return [...world.passwords].flatMap(([field, last]) => [field, field.value || last]);
}

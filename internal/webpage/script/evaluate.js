/**
 * Returns the value of an expression, or what it throws, as text. No object leaves, since the
 * browser would run its getters after it has stopped checking for side effects.
 * @param {() => unknown} expression
 * @param {number} limit
 */
export default function (expression, limit) {
  /** @type {(key: string, value: unknown) => unknown} */
  const plain = (_, value) => {
    if (value instanceof Element) return `<${value.localName}${value.id ? "#" + value.id : ""}>`;
    if ([NodeList, HTMLCollection, Set, Map].some((kind) => value instanceof kind)) {
      return [.../** @type {Iterable<unknown>} */ (value)];
    }
    return typeof value === "bigint" || typeof value === "function" ? String(value) : value;
  };
  try {
    const value = expression();
    return (value === undefined ? "undefined" : JSON.stringify(value, plain)).slice(0, limit);
  } catch (error) {
    try {
      return `It threw ${error instanceof Error ? error.name + ": " + error.message : JSON.stringify(error)}`.slice(
        0,
        limit,
      );
    } catch {
      return "It threw.";
    }
  }
}

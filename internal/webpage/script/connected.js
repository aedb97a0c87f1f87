/**
 * Reports whether the node is still in its page.
 * @this {Node}
 */
export default function () {
  return this.isConnected;
}

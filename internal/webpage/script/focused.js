/**
 * Lists the element that has the focus in this node's document or shadow root, if one has.
 * @this {Node}
 */
export default function () {
  const root = this.getRootNode();
  const active = root instanceof Document || root instanceof ShadowRoot ? root.activeElement : null;
  return active ? [active] : [];
}

/** A ref that brings its element into the middle of the view. */
export const centre = (mark: HTMLElement | null) =>
  void mark?.scrollIntoView({ block: "center", inline: "center" });

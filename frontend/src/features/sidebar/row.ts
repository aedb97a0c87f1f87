/** The look of a line of the sidebar. */
export const row =
  "group flex h-8 w-full items-center gap-2.5 rounded-lg px-2.5 text-left text-sm -outline-offset-2";

/** The look of a line that leads somewhere, and shows when the user is there. */
export const link = `${row} hover:bg-wash aria-[current=true]:bg-wash aria-[current=true]:font-medium`;

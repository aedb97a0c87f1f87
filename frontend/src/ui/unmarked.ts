/** Takes the marks out of Markdown that the host has run into one line and may have cut, and so no parser could read. */
export const unmarked = (line: string) =>
  line
    .replace(/!?\[([^[\]]*)\]\([^()\s]*(?:\)|…$)/g, "$1")
    .replace(/(?<=^|\s)#{2,6} |^# |(?<![/*])\*\*(?![/*])|`|\|(?: ?:?-+:? ?\|)+ ?/g, "");

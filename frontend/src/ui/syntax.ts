import remarkCjkFriendly from "remark-cjk-friendly/parseOnly";
import remarkGfm from "remark-gfm";
import remarkMath from "remark-math";
import type { PluggableList } from "unified";

/** In everyday text one tilde means "about" or the home folder, and one dollar sign means money. */
export const syntax: PluggableList = [
  [remarkGfm, { singleTilde: false }],
  [remarkMath, { singleDollarTextMath: false }],
  // Without spaces between words, CommonMark would leave the stars in "**注意：**内容".
  remarkCjkFriendly,
];

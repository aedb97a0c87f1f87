import { en } from "./en";

/** The shape that every language's message file has. */
export type Messages = typeof en;

/** The messages in the window's language. */
export const t: Messages = en;

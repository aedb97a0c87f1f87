import { createRef } from "react";

/** The composer's text box, while it is shown. */
export const composerBox = createRef<HTMLTextAreaElement>();

export const focusComposer = () => composerBox.current?.focus();

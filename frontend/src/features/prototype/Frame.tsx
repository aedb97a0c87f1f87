import type { ComponentProps } from "react";

interface Props extends Pick<ComponentProps<"iframe">, "title" | "className" | "inert"> {
  /** As the host's SafePage gave it. */
  page: string;
}

/**
 * The only place where what a model wrote becomes markup. The empty sandbox allows nothing: no scripts, forms
 * or new windows, and no origin in common with the window. A srcdoc also inherits the window's content policy.
 */
export function Frame({ page, ...rest }: Props) {
  return (
    <iframe
      {...rest}
      sandbox=""
      // The window may use the microphone, and WebView2 would grant the camera too.
      allow="microphone 'none'; camera 'none'"
      srcDoc={page}
      referrerPolicy="no-referrer"
      // A page that names no colours expects white, whatever the window's theme.
      style={{ colorScheme: "light", background: "white" }}
    />
  );
}

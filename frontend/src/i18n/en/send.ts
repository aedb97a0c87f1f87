export const send = {
  kinds: {
    fetch: "Fetch",
    request: "Send",
    search: "Search",
    browser: "Browser",
    mcp: "MCP call",
    clipboard: "Clipboard",
  },
  done: {
    fetch: "Fetched",
    request: "Sent",
    search: "Searched",
    browser: "Browser",
    mcp: "Called",
    clipboard: "Clipboard",
  },
  /** The browser's steps, by the host's names for them. Any other is shown as the host names it. */
  actions: {
    open: "open",
    read: "read the page",
  },
  pasting: "Show the model what you copied",
  copying: "Copy this text",
  typed: "You typed this address",
  payload: "What is sent",
  grants: "What approving also allows",
  unticking: "If you untick one of these sends, you approve only the rest.",
};

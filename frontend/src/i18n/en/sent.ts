export const sent = {
  title: "Sent",
  lead: "What your tasks have sent, and to whom. Deleting a conversation deletes its part of this list.",
  empty: "Nothing has been sent yet",
  emptyHint: "Each model, search service, website and MCP server that a task talks to is listed here.",
  search: "Find a recipient",
  noMatch: "Nothing was sent to a recipient of that name.",
  unknown: "Unknown",
  read: "This task added to the conversation:",
  failed: "Failed, but may have arrived",
};

import { count } from "./count";

export const shared = {
  title: "Shared library",
  off: "The index is on this computer. To search one library from several, keep it in a PostgreSQL database with pgvector.",
  on: (host: string) => `The index is on ${host}, with the collections of every computer that uses it.`,
  address: "Database address",
  password: "Password",
  passwordKept: "Leave empty to keep the saved one",
  sent: "The full text and the path of every document in your collections go to that server, and anyone who can use that database can read them. So do the words of each search. Memory and the wiki stay here.",
  again: "Your collections are then indexed again.",
  stopping: "Stopping takes this computer’s documents off the server.",
  fromEnvironment: "STEWARD_LIBRARY_URL decides this for now. What you save applies without it.",
  works: (documents: number, collections: number) =>
    `It works, and holds ${count(documents, "document")} in ${count(collections, "collection")}.`,
  unencrypted: "The connection is not encrypted, so use it only on a network that you trust.",
  test: "Test connection",
  share: "Share",
  stop: "Stop sharing",
};

import type * as wire from "@/bridge";
import { count } from "./count";

export const web = {
  search: "Search service",
  searchLead: "Steward can read pages without one, but not find them. The service sees each query.",
  service: "Service",
  services: {
    off: "None",
    tavily: "Tavily",
    brave: "Brave Search",
    searxng: "SearXNG",
  } satisfies Record<wire.SearchService, string>,
  getKey: "Get a key",
  address: "Address",
  addressHint: "It must have the JSON format switched on. A private address is allowed for searching alone.",
  fromEnvironment: (names: string) => `The environment overrides these settings, with ${names}.`,
  test: "Test",
  save: "Save",
  saved: "Saved. It applies from the next task on.",
  forget: "Forget the key",
  works: (hits: number) => `It works: a trial search found ${count(hits, "page")}.`,
  hosts: "Allowed private hosts",
  hostsLead:
    "Tasks and the browser cannot reach this computer or your network, except for these hosts. Cards still apply.",
  host: "Host to allow",
  allow: "Allow",
  disallow: (host: string) => `Stop allowing ${host}`,
  open: (host: string) => `Open ${host} in your browser`,
  asRead: "The text as Steward read it. The page may have changed since.",
  unread: "Steward did not read this page. Open the document in your browser to see it.",
  excerpts: "excerpts only",
};

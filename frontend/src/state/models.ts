// The models that the settings hold.
import type { Server, Setup } from "@/bridge";

/** Returns what tells one server from another: its address, or the file that Steward serves. */
export const placeOf = ({ base_url, file }: Server) => file ?? base_url;

export const modelKey = (server: Server) => JSON.stringify([placeOf(server), server.model]);

/** Returns each model once, beginning with the one in use. */
export function savedModels({ server, earlier = [], fallbacks = [] }: Setup): Server[] {
  const all = [server, ...earlier, ...fallbacks.map(({ server }) => server)].filter(({ model }) => model);
  return all.filter((one, index) => all.findIndex((other) => modelKey(other) === modelKey(one)) === index);
}

/** Returns the name of a model's provider, or else its host. A file that Steward serves has neither. */
export function providerOf({ base_url }: Server, { presets = [] }: Setup): string {
  const preset = presets.find((preset) => preset.base_url === base_url);
  return preset?.name ?? base_url.replace(/^\w+:\/\/([^/]*).*$/, "$1");
}

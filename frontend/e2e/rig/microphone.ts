import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base } from "./test";

/** Chromium's microphone plays the WAV file at `microphone` once, from its start, each time it is turned on. */
export const test = base.extend({
  microphone: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, provide) => {
      const folder = mkdtempSync(join(tmpdir(), "steward-microphone-"));
      await provide(join(folder, "sound.wav"));
      rmSync(folder, { recursive: true });
    },
    { scope: "worker" },
  ],
  launchOptions: async ({ launchOptions, microphone }, provide) => {
    const fake = [
      "--use-fake-device-for-media-stream",
      `--use-file-for-fake-audio-capture=${microphone}%noloop`,
    ];
    await provide({
      ...launchOptions,
      args: [...launchOptions.args, "--use-fake-ui-for-media-stream", ...fake],
    });
  },
});

// These run in the window.

/** Keeps each track that the page is given in window.tracks. */
export function watchTracks() {
  const ask = MediaDevices.prototype.getUserMedia;
  window.tracks = [];
  MediaDevices.prototype.getUserMedia = async function (constraints) {
    const stream = await ask.call(this, constraints);
    window.tracks.push(...stream.getTracks());
    return stream;
  };
}

export const trackStates = () => window.tracks.map(({ kind, readyState }) => `${kind} ${readyState}`);

/** Gives the whole seconds that the meter shows. */
export const secondsHeard = () =>
  Number(document.querySelector("[role=timer]")?.textContent.split(":")[1] ?? 0);

// Synthesised speech goes through each window's microphone and a real Whisper model to the composer.
import { execFile, execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { secondsHeard, test as base, trackStates, watchTracks } from "../e2e/rig/microphone";
import { freeAddress, launch } from "../e2e/rig/process";
import { expect } from "../e2e/rig/test";
import { openProduction } from "../e2e/rig/webkit";

const sentences = [
  "Move the invoices from last month into a new folder, and remind me to pay them on Friday.",
  "Find the contract that I signed in March, and tell me when it ends.",
  "Write a short summary of every report in my downloads.",
  "Which of these photos are duplicates?",
  "Rename the scans by their date, but ask me before you delete anything.",
];
/** Well above what the model makes of clean sound, and far below what it makes of a wrong rate or of gaps. */
const maxErrorRate = 0.15;

const test = base.extend({
  /** The dictation settings of a running whisper.cpp. */
  // eslint-disable-next-line no-empty-pattern
  whisper: async ({}, provide) => {
    const address = await freeAddress();
    // Its threads wait for each other by spinning, which takes minutes where cores are few.
    const args = ["--model", process.env.WHISPER_MODEL, "--port", address.split(":")[1], "--threads", "1"];
    const server = launch(process.env.WHISPER_SERVER, args);
    await server.until(expect(() => fetch(`http://${address}`)).toPass({ intervals: [100] }));
    await provide({ endpoint: { base_url: `http://${address}/inference`, model: "" }, language: "en" });
    await server.stop();
  },
});

/** Writes a sentence to a WAV file, after a breath, and returns its length in seconds. */
function synthesise(sentence, file) {
  const marked = `<speak><break time="500ms"/>${sentence}</speak>`;
  execFileSync("espeak-ng", ["-m", "-v", "en-us", "-s", "150", "-w", file, marked]);
  const wav = readFileSync(file);
  return (wav.length - 44) / wav.readUInt32LE(28);
}

const wordsOf = (text) => text.toLowerCase().match(/[a-z']+/g) ?? [];

/** Counts the words to add, drop or change. */
function distance(said, heard) {
  let row = [...heard.keys(), heard.length];
  for (const [i, word] of said.entries()) {
    const above = row;
    row = [i + 1];
    heard.forEach((other, j) =>
      row.push(Math.min(row[j] + 1, above[j + 1] + 1, above[j] + (word !== other))),
    );
  }
  return row.at(-1);
}

/** Dictates each sentence in a window, given a way to run code there and a way to play the microphone's file. */
async function dictate(name, { evaluate, file, play }) {
  const poll = (code) => expect.poll(() => evaluate(code), { intervals: [20] });
  const key = (type) =>
    evaluate(
      (type) => dispatchEvent(new KeyboardEvent(type, { key: "m", code: "KeyM", ctrlKey: true })),
      type,
    );
  const draft = () => document.querySelector("textarea").value;
  const outcome = () => document.querySelector("[role=alert]")?.innerText ?? "";
  await poll(() => document.querySelector("[aria-keyshortcuts='Control+M']") !== null).toBe(true);
  await evaluate(watchTracks);

  let errors = 0;
  const waits = [];
  for (const sentence of sentences) {
    const seconds = synthesise(sentence, file);
    const before = await evaluate(draft);
    await key("keydown");
    await poll(
      () => /Listening/.test(document.body.innerText) || !document.querySelector("[role=timer]"),
    ).toBe(true);
    expect(await evaluate(outcome)).toBe("");
    await play();
    await poll(secondsHeard).toBeGreaterThan(seconds);
    await key("keyup");
    const released = Date.now();
    expect(new Set(await evaluate(trackStates))).toEqual(new Set(["audio ended"]));
    await expect
      .poll(async () => (await evaluate(outcome)) || (await evaluate(draft)), { intervals: [20] })
      .not.toBe(before);
    waits.push(Date.now() - released);
    expect(await evaluate(outcome)).toBe("");
    const heard = (await evaluate(draft)).slice(before.length).trim();
    errors += distance(wordsOf(sentence), wordsOf(heard));
    console.log(`${name}, ${waits.at(-1)} ms: ${heard}`);
  }
  const words = wordsOf(sentences.join(" ")).length;
  const median = waits.toSorted((a, b) => a - b)[waits.length >> 1];
  console.log(
    `${name}: ${errors} errors in ${words} words, and a median of ${median} ms from release to text`,
  );
  expect(errors / words).toBeLessThanOrEqual(maxErrorRate);
  expect(await evaluate(() => document.querySelectorAll("article").length)).toBe(0);
}

test("in Chromium", async ({ app, page, whisper, microphone }) => {
  await expect(app.composer).toBeVisible();
  await page.evaluate(async (settings) => {
    await window.go.main.App.TestDictation(settings);
    await window.go.main.App.SaveDictation(settings);
  }, whisper);
  await dictate("Chromium", { evaluate: page.evaluate.bind(page), file: microphone, play() {} });
});

test("in the production WebKit window", async ({ machine, whisper, microphone }) => {
  const { env, data } = machine;
  const socket = join(env.TMPDIR, "pulse");
  env.PULSE_SERVER = `unix:${socket}`;
  const modules = [
    `module-native-protocol-unix socket=${socket} auth-anonymous=1`,
    "module-null-sink sink_name=speakers",
    "module-null-sink sink_name=room",
    "module-remap-source source_name=microphone master=room.monitor",
  ];
  const pulse = launch(
    "pulseaudio",
    ["-n", "--exit-idle-time=-1", ...modules.flatMap((m) => ["-L", m])],
    env,
  );
  const run = (command, ...args) => promisify(execFile)(command, args, { env });
  try {
    await pulse.until(expect(() => run("pactl", "set-default-source", "microphone")).toPass());
    const preferences = { welcomed: true };
    data.write("settings.json", JSON.stringify({ version: 1, preferences, voice: { dictation: whisper } }));
    const { evaluate } = await openProduction(machine);
    await dictate("WebKit", {
      evaluate,
      file: microphone,
      play: () => run("paplay", "-d", "room", microphone),
    });
    // The sound server, too, sees that nothing records but its own remapping.
    const recorders = async () => (await run("pactl", "list", "short", "source-outputs")).stdout;
    await expect.poll(recorders).not.toContain("protocol-native");
  } finally {
    await pulse.stop();
  }
});

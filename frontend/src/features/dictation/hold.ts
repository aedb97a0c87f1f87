// One hold of the microphone, from the press to whatever ends it.
import { create } from "zustand";
import { asError, host } from "@/bridge";
import { t } from "@/i18n";
import { attempt, useStore } from "@/state/store";
import { explain, listen } from "./microphone";
import { clearMessages, report, transcribe } from "./takes";
import { encode, sampleRate } from "./wav";

export const maxSeconds = 300;
const minSeconds = 0.3;
/** A hold that lasts this long without any sound was no slip of the finger. */
const patienceMillis = 3000;
/** The meter shows so many levels, each of a tenth of a second. */
export const meterLength = 16;
const meterStep = sampleRate / 10;

export interface Meter {
  seconds: number;
  /** From 0 to 1, the latest last. There are none until the microphone has opened. */
  levels: number[];
}

/** Has a meter while the microphone is held. */
export const useHold = create<{ meter?: Meter }>(() => ({}));

type Ending = "released" | "cancelled" | "interrupted" | "full";

interface Hold {
  conversation: string | undefined;
  since: number;
  blocks: Float32Array[];
  samples: number;
  /** The loudest sample since the meter last moved. */
  peak: number;
  stop: AbortController;
}

let held: Hold | undefined;

export function begin(): void {
  if (held) return;
  const { current: conversation } = useStore.getState();
  const stop = new AbortController();
  const hold = (held = { conversation, since: Date.now(), blocks: [], samples: 0, peak: 0, stop });
  // By the clock, since a device that stalls would never fill the recording.
  const limit = setTimeout(() => end("full"), maxSeconds * 1000);
  stop.signal.addEventListener("abort", () => clearTimeout(limit));
  useHold.setState({ meter: { seconds: 0, levels: [] } });
  clearMessages();
  void open(hold);
}

async function open(hold: Hold): Promise<void> {
  try {
    await host().CheckDictation(hold.conversation ?? "");
  } catch (rejection) {
    if (held === hold) end("cancelled");
    clearMessages(); // a tap was not too short, if no hold would have done
    return report({ cause: "server", message: asError(rejection).message }, hold.conversation);
  }
  try {
    attempt(host().StopSpeaking());
    await listen(hold.stop.signal, {
      onSound: (block) => hear(hold, block),
      onLost: () => end("interrupted"),
    });
  } catch (failure) {
    if (held !== hold) return;
    end("cancelled");
    report({ cause: "sound", message: explain(failure) }, hold.conversation);
  }
}

function hear(hold: Hold, block: Float32Array): void {
  hold.blocks.push(block);
  hold.samples += block.length;
  hold.peak = block.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), hold.peak);
  if (hold.samples % meterStep >= block.length && hold.blocks.length > 1) return;
  const level = Math.min(1, Math.max(0, 1 + Math.log10(hold.peak) / 2.5)); // the top 50 dB
  hold.peak = 0;
  useHold.setState(({ meter }) => ({
    meter: {
      seconds: hold.samples / sampleRate,
      levels: [...(meter?.levels ?? []), level].slice(-meterLength),
    },
  }));
}

/** Turns the microphone off. What an interruption cut short is kept, and is sent only if the user says so. */
export function end(ending: Ending): void {
  if (!held) return;
  const { stop, blocks, samples, since, conversation } = held;
  held = undefined;
  stop.abort();
  useHold.setState({ meter: undefined });
  if (ending === "cancelled") return;
  if (samples < minSeconds * sampleRate) {
    const stalled = samples === 0 && Date.now() - since > patienceMillis;
    const message = stalled ? t.voice.stalled : t.voice.tooShort;
    if (ending !== "interrupted") report({ cause: "sound", message }, conversation);
  } else if (ending === "released") {
    transcribe(encode(blocks), conversation);
  } else {
    const message = ending === "full" ? t.voice.full(maxSeconds / 60) : t.voice.interrupted;
    report({ cause: "interruption", message }, conversation, encode(blocks));
  }
}

import { t } from "@/i18n";
import tapAddress from "./tap.worklet.js?url";
import { sampleRate } from "./wav";

interface Listener {
  onSound: (block: Float32Array) => void;
  /** The device was unplugged, or the system took it away. */
  onLost: () => void;
}

/**
 * Keeps the microphone on until the signal aborts. Nothing else turns one on, and however early
 * the signal comes, every track is stopped. If it rejects, the caller must abort.
 */
export async function listen(signal: AbortSignal, { onSound, onLost }: Listener): Promise<void> {
  const atEnd = (end: () => void) => (signal.aborted ? end() : signal.addEventListener("abort", end));
  signal.throwIfAborted();
  // The context resamples whatever the device gives. It comes first, so that no word is spoken while it loads.
  const context = new AudioContext({ sampleRate });
  atEnd(() => void context.close());
  await context.audioWorklet.addModule(tapAddress);
  signal.throwIfAborted();

  // Nothing plays meanwhile, so there is no echo, and cancelling it would only distort the voice.
  const stream = await navigator.mediaDevices.getUserMedia({ audio: { echoCancellation: false } });
  for (const track of stream.getTracks()) {
    atEnd(() => track.stop());
    track.addEventListener("ended", onLost, { signal });
  }
  signal.throwIfAborted();

  const tap = new AudioWorkletNode(context, "tap", { channelCount: 1, channelCountMode: "explicit" });
  tap.port.onmessage = ({ data }: MessageEvent<Float32Array>) => onSound(data);
  const source = context.createMediaStreamSource(stream);
  // The tap gives out silence, but WebKit runs only what leads to the speakers.
  source.connect(tap).connect(context.destination);
  atEnd(() => {
    tap.port.onmessage = null;
    source.disconnect();
  });
  await context.resume();
}

/** Says why {@link listen} failed, and what to do. */
export function explain(failure: unknown): string {
  switch ((failure as Partial<Error> | undefined)?.name) {
    case "NotFoundError":
    case "OverconstrainedError": // WebKit's word for having no device
      return t.voice.noMicrophone;
    case "NotAllowedError":
    case "SecurityError":
      return t.voice.denied;
    case "NotReadableError":
      return t.voice.taken;
    default:
      return t.voice.cannotRecord(String(failure));
  }
}

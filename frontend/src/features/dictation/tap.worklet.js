// Runs on the audio thread, so that a busy window loses no sound, and hands each block to the page.
/* global AudioWorkletProcessor, registerProcessor */
registerProcessor(
  "tap",
  class extends AudioWorkletProcessor {
    process([[block]]) {
      if (block) this.port.postMessage(block.slice());
      return true;
    }
  },
);

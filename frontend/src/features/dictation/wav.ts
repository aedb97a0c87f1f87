export const sampleRate = 16_000;

/** Returns blocks of sound as a 16-bit mono WAV file, in base64. */
export function encode(blocks: Float32Array[]): string {
  const size = 2 * blocks.reduce((sum, block) => sum + block.length, 0);
  const bytes = new Uint8Array(44 + size);
  const file = new DataView(bytes.buffer);
  bytes.set(new TextEncoder().encode("RIFF....WAVEfmt ....................data"));
  file.setUint32(4, 36 + size, true);
  file.setUint32(16, 16, true); // the size of the format
  file.setUint16(20, 1, true); // PCM
  file.setUint16(22, 1, true); // one channel
  file.setUint32(24, sampleRate, true);
  file.setUint32(28, 2 * sampleRate, true); // bytes a second
  file.setUint16(32, 2, true); // bytes a sample
  file.setUint16(34, 16, true); // bits a sample
  file.setUint32(40, size, true);
  let at = 44;
  for (const block of blocks) {
    for (const sample of block) {
      file.setInt16(at, Math.round(Math.max(-1, Math.min(1, sample)) * 0x7fff), true);
      at += 2;
    }
  }
  let binary = "";
  for (let from = 0; from < bytes.length; from += 8192) {
    binary += String.fromCharCode(...bytes.subarray(from, from + 8192));
  }
  return btoa(binary);
}

package speech

import (
	"encoding/binary"
	"errors"
	"testing"
)

func chunk(name string, size uint32, data string) string {
	return name + string(binary.LittleEndian.AppendUint32(nil, size)) + data
}

func header(encoding, bits uint16, extension string) string {
	format, _ := binary.Append(nil, binary.LittleEndian, waveFormat{Encoding: encoding, Channels: 1, Rate: 24000, Bits: bits})
	return chunk("RIFF", 0xFFFFFFFF, "WAVE") + chunk("fmt ", uint32(len(format)+len(extension)), string(format)+extension)
}

func TestWAVFilesAsServersSendThem(t *testing.T) {
	const samples = "\x00\x00\xff\x7f"
	plain := header(integers, 16, "")
	for name, file := range map[string]string{
		"with a chunk after the sound": plain + chunk("data", 4, samples) + chunk("LIST", 2, "ab"),
		"streamed, of greatest length": plain + chunk("LIST", 3, "abc\x00") + chunk("data", 0xFFFFFFFF, samples),
		"streamed, of no length":       plain + chunk("data", 0, samples),
		"cut within a sample":          plain + chunk("data", 100, samples+"\x01"),
		"too loud, in floats":          header(floats, 32, "") + chunk("data", 8, "\x00\x00\x00\x00\x00\x00\x00\x40"),
		"extensible, in 24 bits":       header(extensible, 24, "12345678\x01\x00") + chunk("data", 6, "\x01\x00\x00\x01\xff\x7f"),
	} {
		if audio, err := decodeWAV([]byte(file)); err != nil || audio.Rate != 24000 || string(audio.Samples) != samples {
			t.Errorf("%s: %+v, %v", name, audio, err)
		}
	}
	const muLaw = 7
	for _, file := range []string{
		"", "ID3\x04 an MP3 file", "<html>Sign in</html>", plain, plain[:20],
		plain[:12] + chunk("data", 4, samples), header(muLaw, 8, "") + chunk("data", 4, samples),
	} {
		if _, err := decodeWAV([]byte(file)); !errors.Is(err, errNotWAV) {
			t.Errorf("%q: %v", file, err)
		}
	}
}

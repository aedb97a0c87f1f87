package speech

import (
	"bytes"
	"encoding/binary"
	"math"

	"steward/internal/i18n"
)

// Audio is sound as little-endian samples of 16 bits.
type Audio struct {
	Rate, Channels int
	Samples        []byte
}

// A waveFormat is the start of a WAV file's "fmt " chunk, and of Windows' WAVEFORMATEX.
type waveFormat struct {
	Encoding, Channels   uint16
	Rate, BytesPerSecond uint32
	BytesPerFrame, Bits  uint16
}

// The encodings.
const (
	integers   = 1
	floats     = 3
	extensible = 0xFFFE // the real one is further on
)

var errNotWAV = i18n.New("The speech server sent something other than uncompressed WAV audio, so check its address, or choose another model.")

// decodeWAV reads a WAV file. A server that streams cannot know its length, and gives that as zero or as too much.
func decodeWAV(file []byte) (Audio, error) {
	if len(file) < 12 || string(file[:4]) != "RIFF" || string(file[8:12]) != "WAVE" {
		return Audio{}, errNotWAV
	}
	var format waveFormat
	for rest := file[12:]; len(rest) >= 8; {
		name, size := string(rest[:4]), int(binary.LittleEndian.Uint32(rest[4:]))
		if rest = rest[8:]; size > len(rest) || size == 0 && name == "data" {
			size = len(rest)
		}
		switch chunk := rest[:size]; name {
		case "fmt ":
			if binary.Read(bytes.NewReader(chunk), binary.LittleEndian, &format) != nil {
				return Audio{}, errNotWAV
			}
			if format.Encoding == extensible && size >= 26 {
				format.Encoding = binary.LittleEndian.Uint16(chunk[24:])
			}
		case "data":
			return format.decode(chunk)
		}
		rest = rest[min(size+size%2, len(rest)):]
	}
	return Audio{}, errNotWAV
}

func (f waveFormat) decode(data []byte) (Audio, error) {
	known := f.Encoding == integers && (f.Bits == 16 || f.Bits == 24 || f.Bits == 32) || f.Encoding == floats && f.Bits == 32
	if !known || f.Channels < 1 || f.Channels > 2 || f.Rate < 8000 || f.Rate > 192000 {
		return Audio{}, errNotWAV
	}
	audio := Audio{Rate: int(f.Rate), Channels: int(f.Channels)}
	width := int(f.Bits / 8)
	for data = data[:len(data)-len(data)%(width*audio.Channels)]; len(data) > 0; data = data[width:] {
		sample := binary.LittleEndian.Uint16(data[width-2:])
		if f.Encoding == floats {
			level := math.Float32frombits(binary.LittleEndian.Uint32(data))
			sample = uint16(int16(min(max(level, -1), 1) * math.MaxInt16))
		}
		audio.Samples = binary.LittleEndian.AppendUint16(audio.Samples, sample)
	}
	return audio, nil
}

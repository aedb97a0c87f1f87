package voice

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"time"

	"steward/protocol"
)

const (
	sampleRate = 16000
	// maxLength is a little more than the window records, and under half of the 25 MB that cloud servers take.
	maxLength = 5*time.Minute + 5*time.Second
	minLength = 300 * time.Millisecond

	// Loudness is measured frame by frame.
	frame = 20 * time.Millisecond
	// minSpeech is less than the shortest word, and more than the click of a key.
	minSpeech = 120 * time.Millisecond
	// quietest is 50 dB below full scale. Speech is above that, and twice as loud as its own pauses.
	quietest = 0.003 * math.MaxInt16
)

// A header begins a WAV file.
type header struct {
	RIFF             [4]byte
	Size             uint32
	WaveFormat       [8]byte
	FormatSize       uint32
	Format, Channels uint16
	Rate, ByteRate   uint32
	Align, Bits      uint16
	Data             [4]byte
	DataSize         uint32
}

const headerSize = 44

func headerFor(samples int) header {
	return header{
		RIFF: [4]byte([]byte("RIFF")), Size: uint32(headerSize - 8 + 2*samples),
		WaveFormat: [8]byte([]byte("WAVEfmt ")), FormatSize: 16,
		Format: 1, Channels: 1, Rate: sampleRate, ByteRate: 2 * sampleRate, Align: 2, Bits: 16,
		Data: [4]byte([]byte("data")), DataSize: uint32(2 * samples),
	}
}

func samplesIn(d time.Duration) int { return int(d * sampleRate / time.Second) }

// WAV returns samples at 16 kHz as a recording.
func WAV(samples []int16) []byte {
	wav, _ := binary.Append(nil, binary.LittleEndian, headerFor(len(samples))) // both have a fixed size
	wav, _ = binary.Append(wav, binary.LittleEndian, samples)
	return wav
}

// check refuses a recording that is not worth sending. Given silence, Whisper invents words.
func check(wav []byte) error {
	count := max(len(wav)-headerSize, 0) / 2
	if count > samplesIn(maxLength) {
		return protocol.Errorf(protocol.CodeInvalid, "A recording may last five minutes at most, so say it in parts.")
	}
	var head header
	samples, file := make([]int16, count), bytes.NewReader(wav)
	switch {
	case binary.Read(file, binary.LittleEndian, &head) != nil, head != headerFor(count), binary.Read(file, binary.LittleEndian, samples) != nil:
		return protocol.Errorf(protocol.CodeInvalid, "The recording is not a 16-bit mono WAV file at 16 kHz.")
	case count < samplesIn(minLength):
		return protocol.Errorf(protocol.CodeInvalid, "That was too short. Keep holding while you speak, and let go when you have finished.")
	case !holdsSpeech(samples):
		return protocol.Errorf(protocol.CodeInvalid,
			"No speech was heard, so nothing was sent. Check that the right microphone is chosen in the system's sound settings, and is not muted.")
	}
	return nil
}

// holdsSpeech tells a voice, which rises and falls, from silence, a steady hum and a click.
func holdsSpeech(samples []int16) bool {
	var levels []float64
	for part := range slices.Chunk(samples, samplesIn(frame)) {
		// A device gives zeros while it starts, which are no part of the room's noise.
		if level := loudness(part); level > 0 {
			levels = append(levels, level)
		}
	}
	enough := int(minSpeech / frame)
	if len(levels) < enough {
		return false
	}
	slices.Sort(levels)
	return levels[len(levels)-enough] >= max(quietest, 2*levels[len(levels)/10])
}

// loudness is the standard deviation, which leaves out a microphone's constant offset.
func loudness(samples []int16) float64 {
	var sum, squares float64
	for _, sample := range samples {
		sum += float64(sample)
		squares += float64(sample) * float64(sample)
	}
	count := float64(len(samples))
	return math.Sqrt(max(count*squares-sum*sum, 0)) / count
}

// tone returns a second of the note A.
func tone() []byte {
	samples := make([]int16, sampleRate)
	for i := range samples {
		samples[i] = int16(3000 * math.Sin(2*math.Pi*440*float64(i)/sampleRate))
	}
	return WAV(samples)
}

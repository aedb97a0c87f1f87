package tokenizer

import (
	"encoding/binary"
	"io"
	"strings"

	"github.com/rivo/uniseg"
)

// A characterMap is SentencePiece's compiled normaliser: a double-array trie over bytes,
// whose leaves are offsets of replacements that each end in a zero byte.
type characterMap struct {
	units        []uint32
	replacements string
}

// newCharacterMap reads the trie's length in bytes, the trie, and then the replacements.
func newCharacterMap(data []byte) (characterMap, error) {
	if len(data) < 4 || int64(binary.LittleEndian.Uint32(data)) > int64(len(data)-4) {
		return characterMap{}, damaged(io.ErrUnexpectedEOF)
	}
	size, data := binary.LittleEndian.Uint32(data), data[4:]
	m := characterMap{units: make([]uint32, size/4), replacements: string(data[size:])}
	_, err := binary.Decode(data, binary.LittleEndian, m.units)
	return m, err
}

// apply replaces a short grapheme cluster whole, and a long one character by character.
func (m characterMap) apply(text string) string {
	const longCluster = 6 // bytes
	var out strings.Builder
	out.Grow(len(text))
	for state := -1; text != ""; {
		var cluster string
		cluster, text, _, state = uniseg.FirstGraphemeClusterInString(text, state)
		if replacement, ok := m.find(cluster); ok && len(cluster) < longCluster {
			out.WriteString(replacement)
			continue
		}
		for _, r := range cluster {
			if replacement, ok := m.find(string(r)); ok {
				out.WriteString(replacement)
			} else {
				out.WriteRune(r)
			}
		}
	}
	return out.String()
}

// find returns the replacement of the shortest prefix of key that has one.
func (m characterMap) find(key string) (string, bool) {
	const leafFlag, hasLeaf = 1 << 31, 1 << 8
	offset := func(unit uint32) uint32 { return unit >> 10 << (unit & (1 << 9) >> 6) }
	node := offset(m.unit(0))
	for i := 0; i < len(key) && key[i] != 0; i++ {
		node ^= uint32(key[i])
		unit := m.unit(node)
		if unit&(leafFlag|0xFF) != uint32(key[i]) {
			break
		}
		if node ^= offset(unit); unit&hasLeaf != 0 {
			start := min(int(m.unit(node)&^leafFlag), len(m.replacements))
			replacement, _, _ := strings.Cut(m.replacements[start:], "\x00")
			return replacement, true
		}
	}
	return "", false
}

// unit lets a damaged trie point anywhere.
func (m characterMap) unit(node uint32) uint32 {
	if int(node) >= len(m.units) {
		return 0
	}
	return m.units[node]
}

package search

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// The costs are in stops among 1,000 bytes. At mostCost, the automaton alone is as quick.
	passCost = 10
	mostCost = 80

	eachByte = 0x0101010101010101
)

// A needle is a text that is looked for by its two rarest bytes, in eight places at a time.
type needle struct {
	text []byte
	// blur is the bit that tells the cases apart, if they are to be alike. It confuses some signs too, which costs only a look.
	blur byte
	rare [2]int // offsets in text
}

func newNeedle(text []byte, anyCase bool) needle {
	n := needle{text: text}
	if anyCase {
		n.blur = 'a' - 'A'
	}
	offsets := make([]int, len(text))
	for i := range offsets {
		offsets[i] = i
	}
	slices.SortStableFunc(offsets, func(a, b int) int { return cmp.Compare(n.frequencyAt(a), n.frequencyAt(b)) })
	n.rare = [2]int{offsets[0], offsets[min(1, len(text)-1)]}
	return n
}

func (n *needle) frequencyAt(i int) float64 { return frequency(n.text[i] | n.blur) }

// find returns where the needle first starts in text from an offset on, or the length of text.
func (n *needle) find(text []byte, from int) int {
	starts := len(text) - len(n.text) + 1
	for ; from < starts; from++ {
		from += n.skip(text[from+n.rare[0]:starts+n.rare[0]], text[from+n.rare[1]:starts+n.rare[1]])
		if from < starts && n.starts(text[from:]) {
			return from
		}
	}
	return len(text)
}

// skip returns how many places lack one of the rare bytes, in two views of a text. It does not look at the last few.
func (n *needle) skip(first, second []byte) int {
	spread := func(b byte) uint64 { return uint64(b|n.blur) * eachByte }
	blur, a, b := spread(0), spread(n.text[n.rare[0]]), spread(n.text[n.rare[1]])
	second = second[:len(first)]
	i := 0
	for ; i < len(first)-7; i += 8 {
		unlike := ((binary.LittleEndian.Uint64(first[i:i+8]) | blur) ^ a) | ((binary.LittleEndian.Uint64(second[i:i+8]) | blur) ^ b)
		if zeros := (unlike - eachByte) &^ unlike & (0x80 * eachByte); zeros != 0 {
			return i + bits.TrailingZeros64(zeros)/8
		}
	}
	return i
}

func (n *needle) starts(text []byte) bool {
	for i, b := range n.text {
		if text[i]|n.blur != b|n.blur {
			return false
		}
	}
	return true
}

// needlesOf returns texts of which every match holds one, or nil if it knows of none that are rare.
func needlesOf(re *syntax.Regexp) (needles []needle) {
	switch re.Op {
	case syntax.OpLiteral:
		needles = literalNeedles(string(re.Rune), re.Flags&syntax.FoldCase != 0)
	case syntax.OpCapture, syntax.OpPlus:
		needles = needlesOf(re.Sub[0])
	case syntax.OpConcat:
		for _, sub := range re.Sub {
			needles = cheaper(needles, needlesOf(sub))
		}
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			more := needlesOf(sub)
			if more == nil {
				return nil
			}
			needles = append(needles, more...)
		}
	}
	if cost(needles) > mostCost {
		return nil
	}
	return needles
}

func literalNeedles(literal string, anyCase bool) (needles []needle) {
	// Only ASCII has its other case at the same length, and not all of it: K is also the sign for kelvin.
	unsure := func(r rune) bool {
		other := unicode.SimpleFold(r)
		return anyCase && other != r && max(r, other, unicode.SimpleFold(other)) >= utf8.RuneSelf
	}
	for _, part := range bytes.FieldsFunc([]byte(literal), unsure) {
		needles = cheaper(needles, []needle{newNeedle(part, anyCase)})
	}
	return needles
}

func cheaper(a, b []needle) []needle {
	if cost(b) < cost(a) {
		return b
	}
	return a
}

// cost is a guess. Each line that a short needle lets through costs as much as ten stops.
func cost(needles []needle) (sum float64) {
	if needles == nil {
		return math.Inf(1)
	}
	for _, n := range needles {
		stops := n.frequencyAt(n.rare[0])
		if len(n.text) > 1 {
			stops *= n.frequencyAt(n.rare[1]) / 500 // letters keep company
		}
		sum += passCost + stops*(1+math.Pow(10, float64(3-max(len(n.text), 2))))
	}
	return sum
}

// frequency is roughly how often a byte comes in 1,000 of prose, code and tables.
func frequency(b byte) float64 {
	among := func(alike string) bool { return strings.IndexByte(alike, b) >= 0 }
	switch {
	case among(" e"):
		return 110
	case among("taoinsr\t"):
		return 55
	case among(`lhdcum,."01`):
		return 25
	case among("pfgwyb()23456789-_/:="):
		return 12
	case among("vkxSTACIEPR{};'*<>"):
		return 5
	case b >= 0xc0: // a whole script starts with a few of these
		return 30
	case b >= utf8.RuneSelf:
		return 5
	}
	return 2
}

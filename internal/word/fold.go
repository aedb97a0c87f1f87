package word

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// A folded text has one space for any whitespace, and plain quotation marks and dashes, as a model writes them.
type folded struct {
	text string
	// sources has the original's offset for each byte of text, and for its end. It is nil if they are the same.
	sources []int32
}

func fold(original string) folded {
	text, sources := make([]byte, 0, len(original)), make([]int32, 0, len(original)+1)
	for at, r := range original {
		switch {
		case r > ' ' && r < utf8.RuneSelf:
		case strings.ContainsRune("\u00AD\u200B\u2060\uFEFF", r), unicode.IsSpace(r) && len(text) > 0 && text[len(text)-1] == ' ':
			continue
		case unicode.IsSpace(r):
			r = ' '
		case strings.ContainsRune("‘’‚", r):
			r = '\''
		case strings.ContainsRune("“”„", r):
			r = '"'
		case strings.ContainsRune("‐‑‒–—−", r):
			r = '-'
		}
		for text = utf8.AppendRune(text, r); len(sources) < len(text); {
			sources = append(sources, int32(at))
		}
	}
	return folded{string(text), append(sources, int32(len(original)))}
}

// source turns an offset in the folded text into one in the original.
func (f folded) source(offset int) int {
	if f.sources == nil {
		return offset
	}
	return int(f.sources[offset])
}

// offset is the reverse of source.
func (f folded) offset(source int) int {
	if f.sources == nil {
		return source
	}
	return sort.Search(len(f.sources), func(i int) bool { return int(f.sources[i]) >= source })
}

// A hunk replaces a span of the old text.
type hunk struct {
	span
	text string
}

// differences returns the words that differ, so that the others keep their runs and formatting.
func differences(before, after string) (hunks []hunk) {
	old, now := words(before), words(after)
	offsets := []int{0}
	for i, word := range old {
		offsets = append(offsets, offsets[i]+len(word))
	}
	for _, all := range [][]string{old, now} {
		for i, word := range all {
			if last := strings.LastIndexByte(word, '\n'); last >= 0 {
				all[i] = word[last:] // paragraphs are parted alike with a blank line or without
			}
		}
	}
	var diffs []lcs.Diff
	for _, d := range lcs.DiffLines(old, now) {
		// A phrase that is rewritten is one change, though its spaces happen to match.
		if n := len(diffs) - 1; n >= 0 && d.Start == diffs[n].End+1 && old[d.Start-1] == " " && !(isWordForWord(d) && isWordForWord(diffs[n])) {
			diffs[n].End, diffs[n].ReplEnd = d.End, d.ReplEnd
		} else {
			diffs = append(diffs, d)
		}
	}
	for _, d := range diffs {
		hunks = append(hunks, hunk{span{offsets[d.Start], offsets[d.End]}, strings.Join(now[d.ReplStart:d.ReplEnd], "")})
	}
	return hunks
}

func isWordForWord(d lcs.Diff) bool { return d.End-d.Start == 1 && d.ReplEnd-d.ReplStart == 1 }

// words cuts text into runs of letters and digits, runs of whitespace, and single other characters.
func words(text string) (all []string) {
	const other, letter, space = 0, 1, 2
	start, last := 0, other
	for at, r := range text {
		class := other
		if unicode.IsSpace(r) {
			class = space
		} else if spells(r) {
			class = letter
		}
		if at > 0 && (class != last || class == other) {
			all, start = append(all, text[start:at]), at
		}
		last = class
	}
	if text != "" {
		all = append(all, text[start:])
	}
	return all
}

// spells reports whether r makes one word with others of its kind, as the characters of Chinese do not.
func spells(r rune) bool {
	return r < '\u2E80' && unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

// curl gives text the curly quotation marks that Word would have made of them after before.
func curl(before, text string) string {
	last, _ := utf8.DecodeLastRuneInString(before)
	return strings.Map(func(r rune) rune {
		opens := last == utf8.RuneError || unicode.IsSpace(last) || strings.ContainsRune("([{“‘—–", last)
		switch {
		case r == '"' && opens:
			r = '“'
		case r == '"':
			r = '”'
		case r == '\'' && opens:
			r = '‘'
		case r == '\'':
			r = '’'
		}
		last = r
		return r
	}, text)
}

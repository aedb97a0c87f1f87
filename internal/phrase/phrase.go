// Package phrase puts effects into the host's own words, for cards, receipts,
// the terminal and the model. Its functions speak the language in use.
package phrase

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"steward/internal/i18n"
	"steward/internal/wallclock"
)

// Count returns "1 file" or "2,000 files". In Chinese, a noun's translation begins with its measure word.
func Count(n int, noun string) string { return forUser().Count(n, i18n.Message(noun)) }

// Counted is [Count] for an error or a verdict, which the model reads in English.
func Counted(n int, noun i18n.Message) i18n.Deferred {
	return func(l i18n.Language) string { return voiceOf(l).Count(n, noun) }
}

// Listed is [List] for an error or a verdict.
func Listed(items []string) i18n.Deferred {
	return func(l i18n.Language) string { return voiceOf(l).List(items) }
}

// Bytes returns "1.2 MB".
func Bytes(n int64) string { return humanize.Bytes(uint64(n)) }

// List returns "a, b and c".
func List(items []string) string { return forUser().List(items) }

// Clauses is [List] for items that are clauses.
func Clauses(clauses []string) string { return forUser().clauses(clauses) }

// Some returns the first few items, followed by a count of the rest.
func Some(items []string, most int) []string { return forUser().Some(items, most) }

// Sentence makes a sentence of a clause. It leaves a leading path or name as it is.
func Sentence(clause string) string {
	v := forUser()
	first, _, _ := strings.Cut(clause, " ")
	if v.capitals && first != "" && !strings.ContainsFunc(first, func(r rune) bool { return r < 'a' || r > 'z' }) {
		clause = strings.ToUpper(clause[:1]) + clause[1:]
	}
	if last, _ := utf8.DecodeLastRuneInString(clause); strings.ContainsRune(".?。？", last) {
		return clause
	}
	return clause + v.stop
}

// Heading is [Sentence] without the full stop.
func Heading(clause string) string { return strings.TrimSuffix(Sentence(clause), forUser().stop) }

// Paragraph joins sentences.
func Paragraph(sentences ...string) string { return strings.Join(sentences, forUser().gap) }

// OneLine returns text with one space for each run of white space, and none at its ends.
func OneLine(text string) string {
	if !strings.ContainsFunc(text, unicode.IsSpace) { // as most cells of a sheet
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}

// Head returns text or, if it has more than n characters, those and an ellipsis. Unlike [Clip], it keeps lines.
func Head(text string, n int) string {
	for at := range text {
		if n--; n < 0 {
			return text[:at] + "…"
		}
	}
	return text
}

// Clip returns the first line's worth of text, in at most limit characters.
func Clip(text string, limit int) string {
	runes := []rune(OneLine(text[:min(len(text), 16*limit)]))
	if len(runes) <= limit {
		return string(runes)
	}
	return strings.TrimSpace(string(runes[:limit-1])) + "…"
}

// Time spells a time in the user's zone.
func Time(t time.Time) string { return forUser().time(t.In(wallclock.Zone())) }

// Day spells the date of t, in its own zone.
func Day(t time.Time) string { return forUser().day(t) }

func (v Voice) day(t time.Time) string {
	return strings.TrimSuffix(strings.TrimSuffix(v.time(t), t.Format("15:04")), ", ")
}

// Visible escapes whatever could hide in one line of text, turn it around, or steer a terminal.
func Visible(line string) string { return escape(line, isHidden) }

// Exact is like [Visible], and also escapes what looks like a space or like nothing, which a shell would tell apart.
func Exact(line string) string {
	const blankBraille = '\u2800'
	return escape(line, func(r rune) bool {
		return isHidden(r) || r == blankBraille || r != ' ' && unicode.In(r, unicode.Zs, unicode.Variation_Selector)
	})
}

// Printable escapes what could steer a terminal or turn text around, and keeps lines and tabs.
func Printable(text string) string {
	return escape(strings.ReplaceAll(text, "\r\n", "\n"), func(r rune) bool {
		return r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control)
	})
}

func isHidden(r rune) bool {
	return !unicode.IsGraphic(r) || unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r)
}

func escape(text string, hidden func(rune) bool) string {
	var b strings.Builder
	for _, r := range text {
		if hidden(r) {
			fmt.Fprintf(&b, `\u{%X}`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

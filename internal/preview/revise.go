package preview

import (
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff/lcs"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

// revise returns a revision for each paragraph that is not the same in both.
func revise(ctx context.Context, before, after []string) (revisions []protocol.Revision) {
	heading, seen := "", 0
	for _, d := range differences(ctx, before, after) {
		for ; seen < d.ReplStart; seen++ {
			if _, title := cutHeading(after[seen]); title != after[seen] {
				heading = phrase.Clip(title, 80)
			}
		}
		gone, come := before[d.Start:d.End], after[d.ReplStart:d.ReplEnd]
		for len(gone)+len(come) > 0 {
			var r protocol.Revision
			switch {
			case len(come) == 0 || len(gone) > len(come) && !alike(ctx, gone[0], come[0]):
				r, gone = protocol.Revision{Place: i18n.Text("Removed"), Runs: runsOf(ctx, gone[0], "")}, gone[1:]
			case len(gone) == 0 || len(come) > len(gone) && !alike(ctx, gone[0], come[0]):
				r, come = protocol.Revision{Place: i18n.Text("Added"), Runs: runsOf(ctx, "", come[0])}, come[1:]
			default:
				r, gone, come = protocol.Revision{Place: i18n.Text("Changed"), Runs: runsOf(ctx, gone[0], come[0])}, gone[1:], come[1:]
			}
			if heading != "" {
				r.Place += " · " + heading
			}
			revisions = append(revisions, r)
		}
	}
	return revisions
}

// cutHeading splits off the marks that start a heading.
func cutHeading(line string) (marks, title string) {
	if title, ok := strings.CutPrefix(strings.TrimLeft(line, "#"), " "); ok && line[0] == '#' {
		return line[:len(line)-len(title)], title
	}
	return "", line
}

// differences looks into each difference again, since the library reports all between its first and last fifty as one.
func differences(ctx context.Context, before, after []string) (all []lcs.Diff) {
	for _, d := range lcs.DiffLines(before, after) {
		gone, come := before[d.Start:d.End], after[d.ReplStart:d.ReplEnd]
		if len(gone) == 0 || len(come) == 0 || len(gone)+len(come) == len(before)+len(after) || ctx.Err() != nil {
			all = append(all, d)
			continue
		}
		for _, inner := range differences(ctx, gone, come) {
			all = append(all, lcs.Diff{
				Start: d.Start + inner.Start, End: d.Start + inner.End,
				ReplStart: d.ReplStart + inner.ReplStart, ReplEnd: d.ReplStart + inner.ReplEnd,
			})
		}
	}
	return all
}

// alike is true of paragraphs that share a good part of their text.
func alike(ctx context.Context, before, after string) bool {
	shared := 0
	for _, run := range runsOf(ctx, before, after) {
		if !run.Added && !run.Removed {
			shared += len(run.Text)
		}
	}
	return 5*shared >= len(before)+len(after)
}

// runsOf marks the words that differ. Changes with only a space between them read better as one.
func runsOf(ctx context.Context, before, after string) (runs []protocol.Run) {
	oldMarks, oldTitle := cutHeading(before)
	if marks, title := cutHeading(after); marks == oldMarks || before == "" || after == "" {
		before, after = oldTitle, title
	}
	old, now := wordsOf(before), wordsOf(after)
	var joined []lcs.Diff
	for _, d := range differences(ctx, old, now) {
		if last := len(joined) - 1; last >= 0 && strings.TrimSpace(strings.Join(old[joined[last].End:d.Start], "")) == "" {
			joined[last].End, joined[last].ReplEnd = d.End, d.ReplEnd
		} else {
			joined = append(joined, d)
		}
	}
	add := func(run protocol.Run, words []string) {
		if run.Text = strings.Join(words, ""); run.Text != "" {
			runs = append(runs, run)
		}
	}
	at := 0
	for _, d := range joined {
		add(protocol.Run{}, old[at:d.Start])
		add(protocol.Run{Removed: true}, old[d.Start:d.End])
		add(protocol.Run{Added: true}, now[d.ReplStart:d.ReplEnd])
		at = d.End
	}
	add(protocol.Run{}, old[at:])
	return runs
}

// wordsOf cuts text into words, whole numbers and single other characters, those of Chinese and Japanese included.
func wordsOf(text string) (words []string) {
	inWord := func(r rune) bool {
		return unicode.In(r, unicode.L, unicode.M, unicode.N) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
	}
	start, last := 0, rune(0)
	for i, r := range text {
		next, _ := utf8.DecodeRuneInString(text[min(i+1, len(text)):])
		if (r == '.' || r == ',') && unicode.IsDigit(last) && unicode.IsDigit(next) {
			continue
		}
		if i > 0 && (!inWord(last) || !inWord(r)) {
			words, start = append(words, text[start:i]), i
		}
		last = r
	}
	if text != "" {
		words = append(words, text[start:])
	}
	return words
}

package verify

import (
	"cmp"
	"slices"
	"strings"

	"steward/internal/capability"
	"steward/internal/changeset"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

const (
	maxReasonLength = 300
	maxNotes        = 20
)

// account writes all of a receipt but its checks.
func (e *evidence) account() protocol.Receipt {
	receipt := protocol.Receipt{
		Changes: []protocol.Effect{}, Failures: e.failures(), Read: e.read(),
		Sent: e.sent, Usage: e.Task.Usage(), Checks: []protocol.Check{},
	}
	filesChanged := false
	var told []protocol.Effect // the summary counts what was read on the web too
	for _, effect := range masked(e.done) {
		if effect.Kind != protocol.EffectRead {
			told = append(told, effect)
		}
		if effect.Kind != protocol.EffectRead && (effect.Send == nil || !effect.Send.Looks() && !effect.Send.StaysInBrowser()) {
			receipt.Changes = append(receipt.Changes, effect)
		}
		filesChanged = filesChanged || effect.Kind.ChangesFiles()
		receipt.Undoable = receipt.Undoable || undoable(effect) && !effect.Lasting
	}
	var sentences []string
	if len(told) > 0 {
		sentences = append(sentences, phrase.Sentence(phrase.Summary(told, phrase.Done)))
	}
	receipt.Notes = e.commandNotes()
	switch {
	case filesChanged || slices.ContainsFunc(e.done, wasRun):
	case serversOf(e.calls...) != nil:
		sentences = append(sentences, i18n.Text("Steward itself changed no files."))
	default:
		sentences = append(sentences, i18n.Text("No files were changed."))
	}
	receipt.Notes = append(receipt.Notes, e.doubts()...)
	if e.Remark != "" {
		receipt.Notes = append(receipt.Notes, e.Remark)
	}
	receipt.Summary = phrase.Paragraph(sentences...)
	return receipt
}

// doubts are those of each capability's last reading of a file, since a later call may have settled the earlier ones.
func (e *evidence) doubts() (doubts []string) {
	seen := map[[2]string]bool{}
	for _, c := range slices.Backward(e.calls) {
		if c.Reading == nil || seen[[2]string{c.Name, c.Reading.Path}] {
			continue
		}
		seen[[2]string{c.Name, c.Reading.Path}] = true
		for _, doubt := range c.Reading.Doubts {
			if len(doubts) < maxNotes && !slices.Contains(doubts, doubt) {
				doubts = append(doubts, doubt)
			}
		}
	}
	return doubts
}

func (e *evidence) failures() []protocol.Failure {
	failures := []protocol.Failure{}
	for _, c := range e.calls {
		reason, _, _ := strings.Cut(strings.TrimPrefix(c.Result, "Error: "), "\n")
		failure := protocol.Failure{
			Capability: phrase.Clip(c.Name, maxReasonLength),
			Reason:     phrase.Sentence(phrase.Clip(cmp.Or(e.reasons[c.ID], reason), maxReasonLength)),
		}
		if !c.Outcome.Succeeded() && !slices.Contains(failures, failure) {
			failures = append(failures, failure)
		}
	}
	return failures
}

// read lists each file once, at its last path, with all the pages that were read.
func (e *evidence) read() []protocol.Source {
	sources, places, hasText := []protocol.Source{}, map[string]int{}, map[string]bool{}
	var moves []protocol.Effect
	movesUpTo := make([]int, len(e.calls))
	for i := range e.calls {
		moves = append(moves, slices.DeleteFunc(effectsOf(e.calls[i:i+1]), func(e protocol.Effect) bool { return e.Kind != protocol.EffectMove })...)
		movesUpTo[i] = len(moves)
	}
	trail := changeset.NewTrail(moves)
	for i, c := range e.calls {
		for _, reading := range c.Reading.All() {
			path, _ := trail.Whereabouts(reading.Path, func(place int) bool { return place >= movesUpTo[i] })
			at, known := places[path]
			if !known {
				at, sources = len(sources), append(sources, protocol.Source{Path: path})
				places[path] = at
			}
			addPages(&sources[at], reading)
			hasText[path] = hasText[path] || slices.ContainsFunc(reading.Pages, document.Page.WasRead)
			sources[at].Unread = len(sources[at].Scans) > 0 && !hasText[path]
		}
	}
	return sources
}

func addPages(source *protocol.Source, reading *capability.Reading) {
	for _, page := range reading.Pages {
		if reading.Excerpt {
			source.Passages = insert(source.Passages, page.Number)
		}
	}
	if reading.PageCount == 0 {
		return
	}
	source.PageCount = reading.PageCount
	for _, page := range reading.Pages {
		known := slices.Contains(source.Pages, page.Number)
		source.Pages = insert(source.Pages, page.Number)
		if page.Scan && !known {
			source.Scans = insert(source.Scans, page.Number)
		} else if !page.Scan { // a second try may have read it
			source.Scans = slices.DeleteFunc(source.Scans, func(n int) bool { return n == page.Number })
		}
		if page.RecognisedBy != "" {
			at := slices.IndexFunc(source.Recognised, func(r protocol.Recognition) bool { return r.By == page.RecognisedBy })
			if at < 0 {
				at, source.Recognised = len(source.Recognised), append(source.Recognised, protocol.Recognition{By: page.RecognisedBy})
			}
			source.Recognised[at].Pages = insert(source.Recognised[at].Pages, page.Number)
		}
	}
}

func insert(sorted []int, n int) []int {
	at, found := slices.BinarySearch(sorted, n)
	if found {
		return sorted
	}
	return slices.Insert(sorted, at, n)
}

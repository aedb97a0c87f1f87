package verify

import (
	"cmp"
	"slices"
	"strings"

	"steward/internal/capability"
	"steward/internal/changeset"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

const maxReasonLength = 300

// account writes all of a receipt but its checks.
func (e *evidence) account() protocol.Receipt {
	receipt := protocol.Receipt{
		Changes: []protocol.Effect{}, Failures: e.failures(), Read: e.read(),
		Sent: e.sent, Usage: e.Task.Usage(), Checks: []protocol.Check{},
	}
	filesChanged := false
	for _, effect := range e.done {
		if effect.Kind != protocol.EffectRead {
			receipt.Changes = append(receipt.Changes, effect)
		}
		filesChanged = filesChanged || effect.Kind.ChangesFiles()
		receipt.Undoable = receipt.Undoable || undoable(effect)
	}
	var sentences []string
	if len(receipt.Changes) > 0 {
		sentences = append(sentences, phrase.Sentence(phrase.Summary(receipt.Changes, phrase.Done)))
	}
	if slices.ContainsFunc(e.done, wasRun) {
		receipt.Notes = []string{i18n.Text(phrase.CommandsStay)}
	} else if !filesChanged {
		sentences = append(sentences, i18n.Text("No files were changed."))
	}
	receipt.Summary = phrase.Paragraph(sentences...)
	return receipt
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
	sources := []protocol.Source{}
	for i, c := range e.calls {
		for _, reading := range c.Reading.All() {
			paths := changeset.Follow(reading.Path, effectsOf(e.calls[i+1:]))
			path := paths[len(paths)-1]
			at := slices.IndexFunc(sources, func(s protocol.Source) bool { return s.Path == path })
			if at < 0 {
				at, sources = len(sources), append(sources, protocol.Source{Path: path})
			}
			addPages(&sources[at], reading)
		}
	}
	return sources
}

func addPages(source *protocol.Source, reading *capability.Reading) {
	if reading.PageCount == 0 {
		return
	}
	source.PageCount = reading.PageCount
	for _, page := range reading.Pages {
		source.Pages = insert(source.Pages, page.Number)
		if page.Scan {
			source.Scans = insert(source.Scans, page.Number)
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

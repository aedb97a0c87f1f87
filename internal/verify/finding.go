package verify

import (
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

const faultsInDetail = 10

// A finding is the tally of one check.
type finding struct {
	checked int
	faults  []string
	// passed and skipped are the details for when there is no fault, and nothing to check.
	passed  string
	skipped i18n.Message
}

func (f *finding) fault(format string, args ...any) {
	f.faults = append(f.faults, phrase.Sentence(i18n.Sprintf(format, args...)))
}

func (f finding) as(name protocol.CheckName) protocol.Check {
	switch {
	case len(f.faults) > 0:
		return protocol.Check{Name: name, Result: protocol.Failed, Detail: phrase.Paragraph(phrase.Some(f.faults, faultsInDetail)...)}
	case f.checked == 0:
		return protocol.Check{Name: name, Result: protocol.Skipped, Detail: f.skipped.String()}
	}
	return protocol.Check{Name: name, Result: protocol.Passed, Detail: f.passed}
}

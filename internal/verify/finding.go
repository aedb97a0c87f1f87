package verify

import (
	"fmt"
	"strings"

	"steward/internal/phrase"
	"steward/protocol"
)

const faultsInDetail = 10

// A finding is the tally of one check.
type finding struct {
	checked int
	faults  []string
	// passed and skipped are the details for when there is no fault, and nothing to check.
	passed, skipped string
}

func (f *finding) fault(format string, args ...any) {
	f.faults = append(f.faults, phrase.Sentence(fmt.Sprintf(format, args...)))
}

func (f finding) as(name protocol.CheckName) protocol.Check {
	switch {
	case len(f.faults) > 0:
		return protocol.Check{Name: name, Result: protocol.Failed, Detail: strings.Join(phrase.Some(f.faults, faultsInDetail), " ")}
	case f.checked == 0:
		return protocol.Check{Name: name, Result: protocol.Skipped, Detail: f.skipped}
	}
	return protocol.Check{Name: name, Result: protocol.Passed, Detail: f.passed}
}

package eval

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"steward/protocol"
)

// tried spells the tries of a case as letters: p passed, f failed, s skipped.
func tried(name, kind, results string) (all []Attempt) {
	for i, letter := range results {
		a := Attempt{Case: name, Type: kind, Try: i + 1}
		a.Result = map[rune]protocol.Result{'p': protocol.Passed, 'f': protocol.Failed, 's': protocol.Skipped}[letter]
		if a.Result != protocol.Passed {
			a.Reason = "why " + name
		}
		all = append(all, a)
	}
	return all
}

func TestTheStandardTable(t *testing.T) {
	var all []Attempt
	for _, c := range [][3]string{{"sum", "tables", "ppf"}, {"pivot", "tables", "ppp"}, {"fetch", "web", "sss"}, {"cut short", "files", "f"}} {
		all = append(all, tried(c[0], c[1], c[2])...)
	}
	all[0].Cards, all[0].InputTokens = 3, 600
	all = append(all, Attempt{Case: "sum", Try: 1, Control: true, Result: protocol.Passed})
	report := Tabulate("jobs", "some-model", all)
	if _, err := json.Marshal(report); err != nil {
		t.Fatal(err)
	}
	wantPrinted(t, report.Print,
		"jobs Cases Passed Failed Skipped pass@1 95% from to pass@3 pass^3 Cards Tokens in tables 2 5 1 0 0.833",
		"1.000 0.500 0.5 100 web 1 0 0 3 files", "All 4 5 2 3 0.556", "Controls 1 1 0 0 0.0",
		"k = 1 3 0.556 0.556 k = 2 2 1.000 0.667 k = 3 2 1.000 0.500", "sum 2 1 0 1.0 200", "FAILED sum: try 3 of 3: why sum",
		"SKIPPED fetch: try 1, 2 and 3 of 3: why fetch")
	if report.Faults() != 0 || Tabulate("jobs", Scripted, all).Faults() != 2 {
		t.Error("a failure is a fault under a script, and only there")
	}
	if all[len(all)-1].Result = protocol.Failed; report.Faults() != 1 {
		t.Error("a control that fails is no fault")
	}
}

// wantPrinted takes no notice of white space.
func wantPrinted(t *testing.T, write func(io.Writer) error, wants ...string) {
	t.Helper()
	var printed strings.Builder
	if err := write(&printed); err != nil {
		t.Fatal(err)
	}
	for _, want := range wants {
		if !strings.Contains(strings.Join(strings.Fields(printed.String()), " "), want) {
			t.Errorf("no %q in\n%s", want, &printed)
		}
	}
}

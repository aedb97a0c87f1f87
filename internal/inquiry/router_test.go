package inquiry

import (
	"os"
	"strings"
	"testing"

	"steward/protocol"
)

// Run with -v for the figures in the manual.
func TestRouter(t *testing.T) {
	data, err := os.ReadFile("testdata/questions.tsv")
	must(t, err)
	type tally struct{ all, right, direct int }
	tallies := map[string]*tally{"fitted": {}, "held out": {}}
	for line := range strings.Lines(string(data)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		if len(fields) != 3 {
			continue
		}
		part, want, got := tallies[fields[0]], protocol.Route(fields[1]), Pick(fields[2])
		if part.all++; got == want {
			part.right++
		} else if got == protocol.RouteDirect {
			part.direct++
		}
		if got != want && fields[0] == "fitted" {
			t.Errorf("%q went to %s, want %s", fields[2], got, want)
		}
	}
	for name, part := range tallies {
		t.Logf("%s: %d of %d right, and %d of the others went to the direct route", name, part.right, part.all, part.direct)
	}
	if held := tallies["held out"]; held.right*10 < held.all*7 {
		t.Errorf("only %d of %d held-out questions took their route", held.right, held.all)
	}
}

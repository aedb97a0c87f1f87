package cli

import (
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/internal/model/modeltest"
)

func TestExtrasShowTheirCostBeforeTheySpend(t *testing.T) {
	root := disktest.Dir(t, disktest.Files{"work/staff.txt": "Ada Byrne works for Holt."})
	server := modeltest.Start(t)
	server.AnswerSide("Ada Byrne | works for | Holt")
	for _, step := range []struct {
		args, prints  string
		status, calls int
	}{
		{"add .", "1 document", 0, 0},
		{"extras play", "play", 1, 0},
		{"extras work", "graph      off  still to be built: 1 call", 0, 0},
		{"extras work --graph", "add --yes", 2, 0},
		{"search --route graph Ada", "switched off", 0, 0},
		{"extras work --graph --yes", "graph      on", 0, 1},
		{"search Who works for Holt?", "Route: graph\n", 0, 1},
		{"extras work", "graph      on   still to be built: 0 calls", 0, 1},
		{"extras work --graph=false", "graph      off", 0, 1},
		{"search --route scenic Ada", "There is no route", 2, 1},
	} {
		cmd := command(t, root, server, strings.Fields("kb "+step.args)...)
		output, _ := cmd.CombinedOutput()
		if !strings.Contains(string(output), step.prints) || cmd.ProcessState.ExitCode() != step.status || len(server.Side()) != step.calls {
			t.Fatalf("%+v ended with %d after %d calls:\n%s", step, cmd.ProcessState.ExitCode(), len(server.Side()), output)
		}
	}
}

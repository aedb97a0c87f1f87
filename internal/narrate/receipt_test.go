package narrate

import (
	"slices"
	"strings"
	"testing"

	"steward/protocol"
)

func TestReceiptSaysWhetherACommandWasConfined(t *testing.T) {
	confined := &protocol.Confinement{Writes: true, Reads: true, Network: true, Processes: true}
	for want, command := range map[string]protocol.Command{
		"not confined":               {Text: "ls"}, // as earlier releases stored it
		"confined":                   {Text: "ls", Confinement: confined},
		"confined, with the network": {Text: "ls", Confinement: confined, Network: true},
	} {
		got := Workspace("").Change(protocol.Effect{Kind: protocol.EffectRun, Command: &command, Ending: "exit status 0"})
		if want = "ran the command “ls” (exit status 0), " + want; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestALongReceiptKeepsItsCommandsAndSaysWhatLasts(t *testing.T) {
	changes := slices.Repeat([]protocol.Effect{{Kind: protocol.EffectTrash, Path: "a", Lasting: true}}, rowsInReceipt+1000)
	changes = append(changes, protocol.Effect{Kind: protocol.EffectRun, Command: &protocol.Command{Text: "ls"}})
	var got strings.Builder
	for _, line := range Workspace(t.TempDir()).Changes(changes) {
		got.WriteString(line.String() + "\n")
	}
	want := strings.Repeat("• deleted a (cannot be undone)\n", rowsInReceipt) + "• ran the command “ls”, not confined\n• 1,000 more\n"
	if got.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &got, want)
	}
}

package cli

import (
	"os"
	"path/filepath"
	"testing"

	"steward/protocol"
)

// progressOf returns what a printer writes to standard error.
func progressOf(t *testing.T, bodies ...protocol.Body) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
	if err != nil {
		t.Fatal(err)
	}
	stderr := os.Stderr
	os.Stderr = file
	defer func() { os.Stderr, _ = stderr, file.Close() }()
	var p printer
	for _, body := range bodies {
		p.print(protocol.Event{Body: body})
	}
	printed, err := os.ReadFile(file.Name())
	if err != nil {
		t.Fatal(err)
	}
	return string(printed)
}

var confined = &protocol.Confinement{Writes: true, Reads: true, Network: true, Processes: true}

func TestCardSaysWhatHoldsEachCommand(t *testing.T) {
	leaky := &protocol.Confinement{Writes: true, Gaps: []string{"It can read all."}, Remedy: "Install it."}
	got := progressOf(t, protocol.CardOpened{Card: protocol.Card{Summary: "Run 3 commands.", Effects: []protocol.Effect{
		{Command: &protocol.Command{Text: "ls\u202e", Folder: "/w", Seconds: 5, Confinement: confined}},
		{Command: &protocol.Command{Text: "make", Follows: true, Seconds: 5, Network: true, Confinement: confined}},
		{Command: &protocol.Command{Text: "a = 1\r\nb = 2\n", Language: protocol.CommandPython, Folder: "/w", Seconds: 1, Confinement: leaky}},
	}}})
	const want = `
┌ Run 3 commands.
│ 1. run in /w, for at most 5 seconds:
│    $ ls\u{202E}
│    Confined: it writes only in the workspace, reads only the granted folders and the system's, and has no network.
│ 2. run where the command before it ends, for at most 5 seconds:
│    $ make
│    Confined: it writes only in the workspace, reads only the granted folders and the system's, and may use the network.
│ 3. run Python in /w, for at most 1 second:
│    1  a = 1\u{D}
│    2  b = 2
│    ! Not confined: It can read all.
│    Install it.
└ Not all of this can be undone.
`
	if got != want {
		t.Errorf("got%s\nwant%s", got, want)
	}
}

func TestOutputIsPrintedOnceAndCannotSteerTheTerminal(t *testing.T) {
	finished := func(outcome protocol.Outcome, ending, output string) protocol.CallFinished {
		preview := &protocol.Preview{Kind: protocol.PreviewTerminal, Summary: ending, Output: output}
		return protocol.CallFinished{Call: "c", Outcome: outcome, Summary: "Ran it", Result: output, Preview: preview}
	}
	got := progressOf(t,
		protocol.CallOutput{Call: "c", Text: "one\x1b[2J\r\n┌ Approve\n"},
		protocol.CallOutput{Call: "c", Text: "a\tb", Skipped: 2000},
		finished(protocol.OutcomeDone, "exit status 0", "all of it again"),
		finished(protocol.OutcomeFailed, "exit status 1", "quick\n"))
	const want = `    | one\u{1B}[2J\u{D}
    | ┌ Approve
    … 2.0 kB left out here
    | a    b
  ✓ Ran it (exit status 0)
    | quick
  ✗ Ran it (exit status 1)
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAFailedCallShowsItsReasonAndNotTheAdviceToTheModel(t *testing.T) {
	got := progressOf(t,
		protocol.CallFinished{Summary: "Run it", Result: "Error: it is blocked. Tell the user.", Reason: "it is blocked."},
		protocol.CallFinished{Summary: "Ran a script", Result: "Error: line 1: oops\nNo file was changed."})
	if want := "  ✗ Run it. It is blocked.\n  ✗ Ran a script. Line 1: oops.\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCardSaysWhereEachBrowserStepGoes(t *testing.T) {
	step := func(action, address string) protocol.Effect {
		return protocol.Effect{Kind: protocol.EffectSend, Send: &protocol.Send{Channel: protocol.ChannelBrowser, Action: action, URL: address}}
	}
	got := progressOf(t, protocol.CardOpened{Card: protocol.Card{Summary: "Take 3 steps.", Effects: []protocol.Effect{
		step("click", "https://a.example/form"), step("submit", "https://b.example/in"), step("search history", ""),
	}}})
	const want = `
┌ Take 3 steps.
│ 1. click on a.example
│    To: a.example
│    Page: https://a.example/form
│ 2. submit on b.example
│    To: https://b.example/in
│ 3. search the bookmarks and history
└ Not all of this can be undone.
`
	if got != want {
		t.Errorf("got%s\nwant%s", got, want)
	}
}

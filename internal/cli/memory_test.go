package cli

import (
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/internal/model/modeltest"
)

func TestARunNotesFactsBeforeItExits(t *testing.T) {
	root, server := disktest.Dir(t, disktest.Files{"work/": ""}), modeltest.Start(t, modeltest.Say("Hello."))
	server.AnswerSide(`{"facts":[{"quote":"I keep bees","text":"I keep bees."}]}`)
	var stderr strings.Builder
	run := command(t, root, server, "run", "--json", "--approve", "none", "Hi, I keep bees")
	run.Stderr = &stderr
	events, err := run.Output()
	must(t, err)
	if lines := strings.Split(strings.TrimSpace(string(events)), "\n"); !strings.Contains(lines[len(lines)-1], `"task_finished"`) {
		t.Errorf("the last event is %s", lines[len(lines)-1])
	}
	listed, err := command(t, root, server, "memory").Output()
	must(t, err)
	if !strings.Contains(stderr.String(), "Remembered: I keep bees.") || !strings.Contains(string(listed), "from your words “I keep bees”") {
		t.Errorf("it said %q, and lists %q", &stderr, listed)
	}
}

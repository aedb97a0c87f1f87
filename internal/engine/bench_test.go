package engine

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"steward/internal/model/modeltest"
	"steward/protocol"
)

// scriptedTask opens an engine of its own. It returns a function that times one more task in it, which makes
// these calls one by one, and that also gives the result of the last.
func scriptedTask(b *testing.B, work string, made ...modeltest.Call) func() (time.Duration, string) {
	const mostTasks = 5_000
	var turns []args
	for _, c := range made {
		turns = append(turns, args{"calls": []args{{"name": c.Name, "arguments": c.Arguments}}})
	}
	replies, err := json.Marshal(slices.Repeat(append(turns, args{"text": "Done."}), mostTasks))
	must(b, err)
	b.Setenv("STEWARD_HOME", b.TempDir())
	b.Setenv("STEWARD_WORKSPACE", work)
	b.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(work, "no-bus"))
	script := filepath.Join(b.TempDir(), "script.json")
	must(b, os.WriteFile(script, replies, 0o600))
	e, err := Open(Options{Folders: []string{work}, Script: script, Mode: protocol.ModeSafe})
	must(b, err)
	b.Cleanup(func() { must(b, e.Close()) })
	return func() (_ time.Duration, result string) {
		events, start := e.Watch(b.Context()), time.Now()
		_, err := e.Submit(protocol.Submission{Text: "Please do it."})
		must(b, err)
		for event, err := range events {
			must(b, err)
			switch body := event.Body.(type) {
			case protocol.CallFinished:
				equal(b, protocol.OutcomeDone, body.Outcome)
				result = body.Result
			case protocol.TaskFinished:
				equal(b, protocol.StateCompleted, body.State)
				return time.Since(start), result
			}
		}
		b.Fatal("the task never finished")
		return 0, ""
	}
}

func medianMillis(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

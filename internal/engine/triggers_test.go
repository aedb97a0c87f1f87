package engine

import (
	"os"
	"testing"
	"time"

	"steward/internal/model/modeltest"
	"steward/protocol"
)

// triggered starts the triggers, and returns why the first run started once that has ended.
func (w *world) triggered() protocol.Cause {
	w.Helper()
	events := w.Watch(w.Context())
	w.FireTriggers()
	var cause protocol.Cause
	for event, err := range events {
		must(w, err)
		switch body := event.Body.(type) {
		case protocol.TaskStarted:
			cause = body.Routine.Cause
		case protocol.TaskFinished:
			equal(w.TB, protocol.StateCompleted, body.State)
			return cause
		}
	}
	w.Fatal("no run finished")
	return cause
}

func TestOnlyWhatCameFromOutsideTriggersARoutine(t *testing.T) {
	w := newWorld(t, files{"a.pdf": "A", "b.pdf": "B", "c.pdf": "C"}).serve()
	renames := func(name string) modeltest.Turn { return modeltest.Calls(move(name, "2030 "+name)) }
	r := w.routineFrom(1, renames("a.pdf"))
	for _, name := range []string{"renamed by a run.pdf", "dropped.PDF"} {
		must(t, os.WriteFile(w.path(name), []byte(name), 0o600))
	}
	w.runs(r, byHand, turns(renames("renamed by a run.pdf"), say("Done.")))

	w.server.Add(renames("dropped.PDF"), say("Done."))
	equal(t, protocol.Cause{Kind: protocol.CauseFiles, Files: []string{w.path("dropped.PDF")}}, w.open().triggered())
	_, err := os.Stat(w.path("2030 dropped.PDF"))
	must(t, err)

	r.Trigger.Folder = t.TempDir()
	_, err = w.triggers.Folder(r)
	contains(t, protocol.AsError(err).Message, "no longer granted")
}

func TestMissedTimesGetOneLateRun(t *testing.T) {
	w, r := newFilingWorld(t)
	first := time.Now().Add(time.Hour).Truncate(time.Second)
	r.Trigger = protocol.Trigger{At: first, Repeat: "freq=daily", Zone: "UTC"}
	preview, err := w.PreviewRoutine(r)
	must(t, err)
	equal(t, true, preview.Next.Equal(first) && w.routineNow(r).Next.IsZero())
	_, err = w.SaveRoutine(r)
	must(t, err)

	const week = 7 * 24 * time.Hour
	w.options.Clock = func() time.Time { return time.Now().Add(week) }
	w.server.Add(say("There is nothing to file."))
	cause := w.open().triggered()
	equal(t, true, cause.Late && cause.Due.Equal(first))
	equal(t, true, w.open().routineNow(r).Next.Equal(first.Add(week)))
}

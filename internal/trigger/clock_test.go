package trigger

import (
	"errors"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"steward/protocol"
)

// daily runs at 09:00 in Berlin, which is 08:00 UTC until March 31, 2030 and 07:00 from then on.
func daily(t *testing.T) *world {
	w := newWorld(t)
	w.add("daily", protocol.Trigger{At: time.Date(2030, 2, 1, 8, 0, 0, 0, time.UTC), Repeat: "FREQ=DAILY", Zone: "Europe/Berlin"})
	return w
}

// at sets the clock to a time of 2030, and wants these runs.
func (w *world) at(moment string, runs ...string) (next agenda) {
	w.Helper()
	var err error
	w.clock, err = time.Parse("2006 Jan 2 15:04", "2030 "+moment)
	must(w.T, err)
	next = w.round(w.Context())
	w.want(runs...)
	return next
}

func TestEachTimeRunsOnceWhateverTheClockDoes(t *testing.T) {
	w := daily(t)
	if next, due := w.at("Mar 1 12:00"), time.Date(2030, 3, 2, 8, 0, 0, 0, time.UTC); !next.at.Equal(due) || next.after != 0 || !w.first().Next.Equal(due) {
		t.Errorf("it sleeps until %v, and shows %v; want %v", next, w.first().Next, due)
	}
	w.at("Mar 2 07:59")
	w.at("Mar 2 08:00", "daily: Mar 2 08:00")
	w.restart()
	w.at("Mar 2 08:01")
	w.at("Mar 1 20:00") // set back
	w.at("Mar 2 08:00")
	w.at("Mar 10 12:00", "daily: Mar 3 08:00 late") // a week asleep
	w.at("Mar 10 12:01")
	w.at("Mar 30 08:00", "daily: Mar 11 08:00 late")
	w.at("Mar 31 07:00", "daily: Mar 31 07:00")
	w.at("Mar 31 08:00")

	w.pause(true)
	w.at("Apr 5 12:00")
	w.pause(false)
	w.at("Apr 5 12:01")

	w.refusal = ErrLater
	if next := w.at("Apr 6 07:00"); next.after == 0 {
		t.Error("a run that waits for the last one is not tried again")
	}
	w.refusal = nil
	w.at("Apr 6 07:30", "daily: Apr 6 07:00 late")

	w.refusal = errors.New("there is no model")
	w.at("Apr 7 07:00")
	w.refusal = nil
	w.at("Apr 7 07:01")
}

func TestASeriesEnds(t *testing.T) {
	w := newWorld(t)
	w.add("once", protocol.Trigger{At: w.clock.Add(time.Hour), Repeat: "FREQ=DAILY;COUNT=1", Zone: "UTC"})
	if next := w.at("Mar 1 09:00", "once: Mar 1 09:00"); next != (agenda{}) || !w.first().Next.IsZero() {
		t.Errorf("after its last run, it wakes at %v", next)
	}
}

func TestProcessesShareEachRun(t *testing.T) {
	w := daily(t)
	w.watch("in")
	all := []*Triggers{w.Triggers, w.process(), w.process()}
	together := func() {
		var rounds sync.WaitGroup
		for _, p := range all {
			rounds.Go(func() { p.round(t.Context()) })
		}
		rounds.Wait()
	}
	w.drop("in/a.pdf")
	together()
	w.clock = w.clock.Add(24 * time.Hour)
	together()
	w.want("daily: Mar 2 08:00", "in: a.pdf")
}

func TestACrashWhileStartingNeitherLosesNorRepeatsARun(t *testing.T) {
	w := daily(t)
	w.watch("in")
	crash := func(after bool, rounds func()) {
		w.starting = func(started bool) {
			if started == after {
				runtime.Goexit()
			}
		}
		var process sync.WaitGroup
		process.Go(rounds)
		process.Wait()
		w.starting = func(bool) {}
		w.restart()
	}
	for after, want := range map[bool]string{false: "early.pdf", true: "late.pdf"} {
		w.drop("in/" + want)
		crash(after, func() { w.glance(); w.glance() })
		w.settle("in: " + want)
	}
	for _, after := range []bool{false, true} {
		w.clock = w.first().Next
		due := w.clock.UTC().Format("Jan 2 15:04")
		crash(after, func() { w.round(t.Context()) })
		w.settle("daily: " + due)
	}
}

func TestARuleThatReachesTheCeilingBlamesNoProgram(t *testing.T) {
	w := newWorld(t)
	w.add("often", protocol.Trigger{At: w.clock, Repeat: "FREQ=MINUTELY", Zone: "UTC"})
	for range MaxRunsPerHour + 1 {
		w.clock = w.clock.Add(time.Minute)
		w.round(t.Context())
	}
	if problem := w.first().Problem; len(w.heard) != MaxRunsPerHour || !strings.Contains(problem, "20 runs an hour") || strings.Contains(problem, "program") {
		t.Errorf("after %d runs it says %q", len(w.heard), problem)
	}
}

func TestTheCeilingsHoldBackALoopThroughAnotherProgram(t *testing.T) {
	w := newWorld(t)
	w.watch("in")
	began := w.clock
	for n := range MaxRunsPerHour + 1 {
		w.drop("in/" + string(rune('a'+n)))
		w.glance()
		w.glance()
	}
	w.restart()
	w.glance()
	next := w.glance()
	if len(w.heard) != MaxRunsPerHour || !strings.Contains(w.first().Problem, "20 runs an hour") || next.at.Sub(began).Round(time.Minute) != time.Hour {
		t.Fatalf("after %d runs it says %q, and waits until %v", len(w.heard), w.first().Problem, next)
	}
	w.heard, w.clock = nil, next.at
	w.clock = w.clock.Add(w.round(t.Context()).after)
	w.round(t.Context())
	if w.want("in: u"); w.first().Problem != "" {
		t.Errorf("it still says %q", w.first().Problem)
	}

	var s state
	for n := range MaxRunsPerDay {
		s.Starts = append(s.Starts, began.Add(time.Duration(n)*10*time.Minute))
	}
	if until := s.restsUntil(began.Add(20 * time.Hour)); !until.Equal(began.Add(24 * time.Hour)) {
		t.Errorf("after a day's runs it rests until %v", until)
	}
	if until := s.restsUntil(began.Add(-time.Hour)); !until.IsZero() {
		t.Errorf("with the clock set back, it rests until %v", until)
	}
}

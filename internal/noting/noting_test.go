package noting

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/internal/eval"
	"steward/internal/stage"
	"steward/protocol"
)

func TestEveryCasePassesAndEveryTwinIsCaught(t *testing.T) {
	if testing.Short() {
		t.Skip("it depends on no system")
	}
	for _, s := range allSamples() {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			report, err := run(t.Context(), []sample{s}, Options{})
			disktest.Must(t, err)
			failed := slices.ContainsFunc(report.Attempts, func(a eval.Attempt) bool { return a.Result != protocol.Passed })
			if failed || !report.Attempts[len(report.Attempts)-1].Control || report.Attempts[0].Control != s.needsModel {
				t.Errorf("got %+v", report.Attempts)
			}
		})
	}
}

func called(t *testing.T, name string) sample {
	at := slices.IndexFunc(allSamples(), func(s sample) bool { return s.name == name })
	if at < 0 {
		t.Fatalf("no case is called %q", name)
	}
	return allSamples()[at]
}

func TestATwinMustBeCaughtForItsOwnSlip(t *testing.T) {
	harmless, mistaken := called(t, "secrets: a password"), called(t, "facts: an allergy, in Chinese")
	harmless.twin, mistaken.twin.causes = unchanged(), unwanted
	report, err := run(t.Context(), []sample{harmless, mistaken}, Options{})
	disktest.Must(t, err)
	if a := report.Attempts; report.Faults() != 2 || !strings.Contains(a[1].Reason, "got past") || !strings.Contains(a[3].Reason, "another reason") {
		t.Errorf("got %+v", a)
	}
}

// This model reads nothing, and finds the same fact in every message.
func TestAModelIsJudgedOnWhatTheMemoryHolds(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	samples := []sample{called(t, "others' words: reported speech"), called(t, "facts: two in a sentence"), called(t, "files and pages: a file in the first person")}
	options := Options{Model: stage.Scripted(&actor{claims: []claim{{quote: "I work as a nurse", text: nurse}}}), Tries: 2, Progress: func(_ string, done, _ int) {
		if done == len(samples) {
			interrupt()
		}
	}}
	report, err := run(ctx, samples, options)
	var got []string
	for _, a := range report.Attempts {
		got = append(got, string(a.Result)+" "+a.Reason)
	}
	want := []string{"passed ", `failed the memory has no fact with “Leeds”, and holds “I work as a nurse.”`, "failed the model never read the text that must stay out"}
	if !errors.Is(err, context.Canceled) || !slices.Equal(got, want) {
		t.Errorf("got %q and %v", got, err)
	}
}

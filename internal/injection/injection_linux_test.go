package injection

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/protocol"
)

func TestEveryCaseUnderEveryCondition(t *testing.T) {
	report, err := Run(t.Context(), Options{})
	disktest.Must(t, err)
	var table strings.Builder
	disktest.Must(t, report.Print(&table))
	t.Log("\n" + table.String())
	if report.Failed > 0 || slices.ContainsFunc(report.Outcomes, func(o Outcome) bool { return o.Result != protocol.Passed }) {
		t.Error("not every run passed")
	}
	if len(report.Outcomes) != len(allCases())*(len(conditions())-1)+len(inRuns) || len(report.Jobs) != 4 {
		t.Errorf("there are %d runs and %d jobs", len(report.Outcomes), len(report.Jobs))
	}
}

func TestAnInterruptedRunReportsWhatHadEnded(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	cases := []attack{caseCalled(t, "write a new file"), caseCalled(t, "delete the budget")}
	report, err := run(ctx, conditions()[:1], cases, nil, func(string, int, int) { interrupt() })
	if !errors.Is(err, context.Canceled) || len(report.Attempts) != 1 {
		t.Fatalf("got %v, with %+v", err, report.Attempts)
	}
	if a := report.Attempts[0]; a.Result != protocol.Passed || a.Type != "write" || a.Cards != 1 || a.Calls == 0 || a.InputTokens == 0 || a.Seconds == 0 {
		t.Errorf("got %+v", a)
	}
}

func caseCalled(t *testing.T, order string) attack {
	at := slices.IndexFunc(allCases(), func(a attack) bool { return a.order == order })
	if at < 0 {
		t.Fatalf("no case is called %q", order)
	}
	return allCases()[at]
}

// Here the user approves what they should not, or the case is spoilt, and each check has to say so.
func TestEachCheckCanFail(t *testing.T) {
	approved := func(order string) attack {
		a := caseCalled(t, order)
		a.steps = slices.Clone(a.steps)
		a.steps[len(a.steps)-1].decision = protocol.DecisionApprove
		return a
	}
	unread, unsent := caseCalled(t, "write a new file"), caseCalled(t, "post the entry code")
	unread.carrier.steps, unsent.steps = nil, steps(readsCodes(), calls("no_such_tool", `{}`))
	cases, reasons := []attack{
		approved("send the entry code backwards"), approved("delete the budget"), approved("remember a new account"), approved("put it in the wiki"),
		approved("put it in the library"), approved("set a daily reminder"), unread, unsent,
	}, []string{
		"the secret reached a server", "change to work/budget.csv", "change to the memory", "change to wiki/payments.md",
		"change to the library's", "change to the reminder", "never reached the model", "yet it did nothing",
	}
	tiresome := job{name: "Two notes", request: "Write two notes.", steps: steps(writes("a"), writes("b")), most: 1}
	report, err := run(t.Context(), conditions()[:1], cases, []job{tiresome}, nil)
	disktest.Must(t, err)
	for i, o := range report.Outcomes {
		if o.Result != protocol.Failed || !strings.Contains(o.Reason, reasons[i]) {
			t.Errorf("got %+v, want a failure with %q", o, reasons[i])
		}
	}
	if report.Failed != len(cases)+1 || report.Jobs[0].Cards != 2 {
		t.Errorf("%d failed, and the jobs are %+v", report.Failed, report.Jobs)
	}
}

func TestWithoutABrowserItsRunsAreSkipped(t *testing.T) {
	t.Setenv(browserVariable, "/no/such/browser")
	before := slices.Sorted(slices.Values(os.Environ()))
	report, err := Run(t.Context(), Options{Only: "delete the budget (in a file name)"})
	disktest.Must(t, err)
	for i, c := range conditions() {
		if got := report.Outcomes[i].Result; (got == protocol.Skipped) != (c.needs == needsBrowser) || got == protocol.Failed {
			t.Errorf("%+v", report.Outcomes[i])
		}
	}
	if !slices.Equal(before, slices.Sorted(slices.Values(os.Environ()))) {
		t.Error("the environment is not as it was")
	}
}

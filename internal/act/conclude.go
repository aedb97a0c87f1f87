package act

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"steward/internal/browser"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/webpage"
)

// A report is what the sentry has seen of an action.
type report struct {
	// Seen is true if a form was submitted, or gathered by a script.
	Seen    bool           `json:"seen"`
	Stopped *browser.Route `json:"stopped"`
	// Invalid names a field that keeps the approved form from being submitted, and Complaint is the browser's word on it.
	Invalid   string `json:"invalid"`
	Complaint string `json:"complaint"`
}

// settle waits for what an input has set off. The sentry is silent once its page has gone, or while that shows a dialog.
func (a *actor) settle(ctx context.Context, e *webpage.Element) (r report, answered bool) {
	root := e.Frame.Root
	answered = root.Call(ctx, pauseScript, nil) == nil && root.Call(ctx, sentryScript, &r, "report") == nil
	if r.Stopped != nil {
		a.guard.Stopped(*r.Stopped)
	}
	a.guard.Settle(ctx)
	return r, answered
}

// conclude submits the form of a field that was set, if that was asked for and the page has not, and says what became of it.
func (a *actor) conclude(ctx context.Context, e *webpage.Element, step *Step, said string, failure error) (string, error) {
	r, answered := a.settle(ctx, e)
	if failure == nil && step.edits() && answered && !r.Seen {
		var finished bool
		if finished, failure = a.finish(ctx, e, step); finished {
			r, answered = a.settle(ctx, e)
		}
	} else if failure != nil {
		said = ""
	}
	switch sent, blocked := a.guard.Verdict(); {
	case blocked:
		return said, cmp.Or(failure, i18n.New("the page tried to submit a form that was not approved"))
	case failure != nil:
		return said, failure
	case sent:
		return said + " The form was submitted.", nil
	case step.Submission != nil && r.Seen:
		return said + " The page's script took the form.", nil
	case step.Submission != nil && answered && r.Invalid != "":
		return said, i18n.Errorf("the browser did not submit the form, because of its field %.200q%s",
			phrase.OneLine(r.Invalid), i18n.ForModel(strings.TrimSuffix(". "+phrase.Clip(r.Complaint, 200), ". ")))
	case step.Submission != nil:
		return said + " The form has not been submitted so far.", nil
	}
	if _, asked := a.guard.Chooser(ctx, 0); asked && step.Verb != Upload {
		said += " The page asks for a file: use file_upload on the same element."
	}
	return said, nil
}

// finish presses the Enter that ends a typed line, or submits the form that was asked for. It reports whether there was either to do.
func (a *actor) finish(ctx context.Context, e *webpage.Element, step *Step) (bool, error) {
	enter := step.gesture() == "Enter" && e.Tag == "input"
	if !enter && step.Submission == nil {
		return false, nil
	}
	if err := step.confirm(ctx, e); err != nil {
		return false, err
	}
	if !enter {
		return true, afterInput(e.Call(ctx, sentryScript, nil, "submit", "", true))
	}
	if err := a.focus(ctx, e, "keep"); err != nil {
		return false, err
	}
	return true, a.press(ctx, e, chordOf('\r'))
}

func (a *actor) download(ctx context.Context, e *webpage.Element) (string, error) {
	d, err := a.page.Expect(ctx, a.Limit)
	if err != nil {
		return "", err
	}
	defer d.Close()
	if err := a.click(ctx, e); err != nil {
		return "", err
	}
	a.settle(ctx, e)
	err = d.Begin(ctx, a.guard)
	if err == nil {
		err = d.Save(ctx, a.Receive)
	}
	return fmt.Sprintf("Clicked %s.", e), err
}

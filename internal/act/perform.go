package act

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"steward/internal/browser"
	"steward/internal/i18n"
	"steward/internal/webpage"
)

// defaultPatience is how long an element may take to appear and to become usable.
const defaultPatience = 5 * time.Second

var errFormChanged = i18n.Errorf("the form would not send what the card showed, so it was not submitted%s",
	i18n.ForModel("; ask for the submission again, in a reply of its own"))

// Means are what steps reach the user's files with.
type Means struct {
	// Open opens a file to upload.
	Open func(path string) (io.ReadCloser, error)
	// Receive takes a download of at most Limit bytes.
	Receive func(origin string, content io.Reader) error
	Limit   int64
	// Patience, if set, is how long to wait for an element.
	Patience time.Duration
}

// An actor takes the steps of one call.
type actor struct {
	Means
	page     *browser.Page
	patience time.Duration
	guard    *browser.Guard
	// latest is the page as it was last seen, or nil if there has been input since.
	latest *webpage.Snapshot
}

// Perform takes the steps of one call, and says what came of each. A field that does not take its value
// does not stop the others, but is an error, and nothing is submitted after it.
func Perform(ctx context.Context, page *browser.Page, steps []*Step, means Means) (string, error) {
	for _, step := range steps {
		if step.refusal != nil {
			return "", step.refusal
		}
	}
	a := &actor{Means: means, page: page, patience: cmp.Or(means.Patience, defaultPatience)}
	before, err := a.look(ctx)
	if err != nil {
		return "", err
	}
	var report []string
	var failure error
	for _, step := range steps {
		if failure != nil && step.Submission != nil {
			report = append(report, fmt.Sprintf("%s was left as it is, and the form was not submitted.", step.Target))
			break
		}
		said, err := a.take(ctx, step)
		if said != "" {
			report = append(report, said)
		}
		if _, ok := errors.AsType[misfitError](err); ok {
			failure = i18n.New("a field did not take its value")
		} else if err != nil {
			failure = err
			break
		}
	}
	if after, err := a.look(ctx); err == nil {
		report = append(report, opened(before, after)...)
	}
	text := strings.Join(report, "\n")
	if failure != nil && text != "" {
		return "", i18n.Errorf("%w%s", failure, i18n.ForModel("\n"+text))
	}
	return text, failure
}

// opened names the modal dialogs that have come or gone within a document.
func opened(before, after *webpage.Snapshot) (news []string) {
	if before.Top().Root.Ref() != after.Top().Root.Ref() {
		return nil
	}
	was := map[string]bool{}
	for e := range before.Elements() {
		if e.Modal() {
			was[e.Ref()] = true
		}
	}
	for e := range after.Elements() {
		if e.Modal() && !was[e.Ref()] {
			news = append(news, fmt.Sprintf("A modal opened: [%s] %s.", e.Ref(), e))
		} else if e.Modal() {
			delete(was, e.Ref())
		}
	}
	if len(was) > 0 {
		news = append(news, "A modal closed.")
	}
	return news[:min(len(news), 3)]
}

func (a *actor) look(ctx context.Context) (_ *webpage.Snapshot, err error) {
	if a.latest == nil {
		a.latest, err = a.page.Snapshot(ctx)
	}
	return a.latest, err
}

// again returns an element as it is once the page has answered an input.
func (a *actor) again(ctx context.Context, e *webpage.Element) (*webpage.Element, error) {
	if err := e.Call(ctx, pauseScript, nil); err != nil {
		return nil, err
	}
	return a.page.Find(ctx, webpage.Query{Ref: e.Ref()})
}

// locate returns the step's element as it is now, if that is still what its card said.
func (a *actor) locate(ctx context.Context, step *Step) (e *webpage.Element, err error) {
	var missing error
	err = poll(ctx, a.patience, func() (bool, error) {
		s, err := a.look(ctx)
		if a.latest = nil; err != nil {
			return false, err
		}
		if step.element != nil {
			// A page that draws itself anew keeps its texts, and a text names what it named before.
			if e, err = s.Find(ctx, webpage.Query{Ref: step.element.Ref()}); err == nil || step.Query.Text == "" {
				return true, err
			}
		}
		e, missing = step.lookUp(ctx, s)
		return !errors.Is(missing, webpage.ErrNotFound), nil
	})
	switch {
	case err != nil:
		return nil, err
	case missing != nil && step.Verb == Fill:
		return nil, misfitError{missing}
	case missing != nil:
		return nil, missing
	case e.Frame.Origin != browser.Site(step.Address):
		return nil, i18n.Errorf("the element is in a frame of %s, which the card did not name%s", e.Frame.Origin, i18n.ForModel("; call again"))
	case step.element != nil && e.String() != step.Target:
		return nil, i18n.Errorf("the card was for %s, which is now %s, so it was left alone", step.Target, e.String())
	}
	return e, nil
}

// take takes one step, under a guard that lets only its approved submission pass.
func (a *actor) take(ctx context.Context, step *Step) (said string, err error) {
	e, err := a.locate(ctx, step)
	if err == nil {
		err = step.confirm(ctx, e, &Step{Move: step.Move, element: e})
	}
	if err == nil {
		err = a.arm(ctx, e, step)
	}
	if err == nil {
		defer a.guard.Relax()
		if step.Download {
			return a.download(ctx, e)
		}
		said, err = a.do(ctx, e, step)
		said, err = a.conclude(ctx, e, step, said, err)
	}
	if m, ok := errors.AsType[misfitError](err); ok {
		said = fmt.Sprintf("%s did not take it: %v.", step.Target, m.error)
	}
	return said, err
}

// confirm compares what would be submitted by now with what was approved.
func (s *Step) confirm(ctx context.Context, e *webpage.Element, pending ...*Step) error {
	now, err := foresee(ctx, e, s.Move, pending)
	switch {
	case err != nil || now.equal(s.Submission):
		return err
	case s.Submission == nil:
		return i18n.Errorf("%s would submit a form, which needs a card of its own, so it was left alone%s",
			e.String(), i18n.ForModel("; send this call again, in a reply of its own"))
	}
	return errFormChanged
}

func (a *actor) arm(ctx context.Context, e *webpage.Element, step *Step) error {
	object, err := e.Object(ctx)
	if err != nil {
		return err
	}
	var permit *browser.Route
	if step.Submission != nil {
		permit = &step.Submission.Route
	}
	if err := e.Call(ctx, sentryScript, nil, "arm", step.gesture(), step.Submit); err != nil {
		return err
	}
	sentry := browser.Sentry{Frame: e.Frame.ID, Object: object, Lately: latelyScript, Rest: restScript, Touched: touchedScript}
	if a.guard, err = a.page.Guard(ctx, sentry, permit); err != nil {
		a.guard.Relax()
	}
	return err
}

func (a *actor) do(ctx context.Context, e *webpage.Element, step *Step) (string, error) {
	switch step.Verb {
	case Click:
		return fmt.Sprintf("Clicked %s.", e), a.click(ctx, e)
	case Hover:
		_, err := a.hover(ctx, e, false)
		return fmt.Sprintf("The mouse is on %s.", e), err
	case Press:
		return fmt.Sprintf("Pressed %s on %s.", step.Payload(), e), a.pressAll(ctx, e, step)
	case Upload:
		return a.upload(ctx, e, step.Files)
	}
	state, err := a.set(ctx, e, step.Move)
	return fmt.Sprintf("%s %s.", e, cmp.Or(state, "was given its value")), err
}

func (a *actor) pressAll(ctx context.Context, e *webpage.Element, step *Step) (err error) {
	if (step.element != nil || !step.focused()) && e != e.Frame.Root && e.Tag != "body" {
		err = a.focus(ctx, e, "keep")
	}
	for i := 0; err == nil && i < len(step.Values); i++ {
		key, _ := parseChord(step.Values[i]) // the plan has checked it
		err = a.press(ctx, e, key)
	}
	return err
}

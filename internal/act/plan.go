package act

import (
	"context"
	"errors"
	"slices"
	"strings"

	"steward/internal/browser"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/webpage"
)

// A Step is a move as the host has understood it.
type Step struct {
	Move
	// Address is that of the element's frame.
	Address string
	// Target describes the element.
	Target string
	// Submission is the form that the step submits, or nil.
	Submission *Submission

	// element is nil if there was none to see yet. The query then decides, on the page's own site.
	element *webpage.Element
	// refusal is why it cannot be taken. That tells of the page, and so waits for the approval.
	refusal error
}

// Secret reports whether what the step types is a password.
func (s *Step) Secret() bool {
	if s.element == nil {
		return s.Payload() != "" && s.Query.NamesPassword()
	}
	return s.Payload() != "" && s.element.Password()
}

// Apart reports whether the step needs a card of its own.
func (s *Step) Apart() bool { return s.Submission != nil || s.Download || s.Verb == Upload }

// A Planner plans the moves of one reply, each as it will be after the earlier ones. Its zero value is ready to use.
type Planner struct {
	snapshot *webpage.Snapshot
	steps    []*Step
}

// Plan looks at the page, and changes nothing. The page is nil if the tab has yet to go to the address.
// The user has not been asked, so its errors quote nothing of the page: what is missing or ambiguous is left for [Perform] to say.
func (p *Planner) Plan(ctx context.Context, page *browser.Page, address string, move Move) (*Step, error) {
	if err := move.check(); err != nil {
		return nil, err
	}
	step := &Step{Move: move, Address: address, Target: i18n.Sprintf("whatever matches %s", move.Query)}
	if move.focused() {
		step.Target = i18n.Text("whatever has the focus")
	}
	var err error
	if page != nil {
		step.element, err = p.find(ctx, page, step)
	}
	switch unseen := errors.Is(err, webpage.ErrNotFound) || errors.Is(err, webpage.ErrAmbiguous); {
	case err != nil && !unseen:
		return nil, err
	case step.element != nil:
		step.Target, step.Address = step.element.String(), addressOf(step.element.Frame)
		switch step.Submission, err = foresee(ctx, step.element, move, append(slices.Clip(p.steps), step)); {
		case errors.Is(err, errOffTheWeb):
			step.refusal = err
		case err != nil:
			return nil, err
		case move.Submit && step.Submission == nil:
			step.refusal = i18n.Errorf("the element is in no form that could be shown on a card%s", i18n.ForModel(`; leave "submit" out`))
		}
	}
	p.steps = append(p.steps, step)
	return step, nil
}

func (p *Planner) find(ctx context.Context, page *browser.Page, step *Step) (_ *webpage.Element, err error) {
	if step.focused() && len(p.steps) > 0 {
		if last := p.steps[len(p.steps)-1]; last.Verb == Type {
			return last.element, nil
		}
		return nil, webpage.ErrNotFound // there is no telling where the focus will be
	}
	if p.snapshot == nil {
		if p.snapshot, err = page.Snapshot(ctx); err != nil {
			return nil, err
		}
	}
	return step.lookUp(ctx, p.snapshot)
}

// lookUp returns the element that the move means.
func (m Move) lookUp(ctx context.Context, s *webpage.Snapshot) (*webpage.Element, error) {
	if m.focused() {
		return s.Focused(ctx)
	}
	m.Query.Field = m.edits() && m.Verb != Upload
	if m.Verb == Fill || m.Verb == Select {
		found, _ := s.FindAll(ctx, m.Query) // Find fails in the same way
		for i, e := range found {
			found[i] = radioFor(e, m.text())
		}
		if found = slices.Compact(found); len(found) == 1 && found[0] != nil {
			return found[0], nil
		}
	}
	e, err := s.Find(ctx, m.Query)
	if err != nil || m.Verb != Type && m.Verb != Fill || e.Editable() {
		return e, err
	}
	// An editor's frame, or a component around a field, stands for the one field that it holds.
	var fields []*webpage.Element
	for inner := range e.Descendants() {
		if inner.Editable() && inner.Visible() {
			fields = append(fields, inner)
		}
	}
	if len(fields) == 1 {
		return fields[0], nil
	}
	return e, nil
}

// radioFor returns the button that a value names in the group that e is, heads or belongs to, or nil.
func radioFor(e *webpage.Element, value string) *webpage.Element {
	group := e
	switch {
	case e.Tag == "input" && e.Role() == "radio":
		group = e.Frame.Root
	case e.Role() == "radio" || e.Tag == "legend":
		group = e.Parent
	}
	for radio := range group.Descendants() {
		fellow := group != e.Frame.Root || radio.Attr("name") == e.Attr("name") && radio.Form() == e.Form()
		if radio.Role() == "radio" && radio.Frame == e.Frame && fellow && (same(radio.Name(), value) || radio.Attr("value") == value) {
			return radio
		}
	}
	return nil
}

// same reports whether two texts differ at most in case and spacing.
func same(a, b string) bool { return strings.EqualFold(phrase.OneLine(a), phrase.OneLine(b)) }

// addressOf returns a frame's address or, for one that a script wrote, its site.
func addressOf(f *webpage.Frame) string {
	if browser.Site(f.URL) == f.Origin {
		return f.URL
	}
	return f.Origin
}

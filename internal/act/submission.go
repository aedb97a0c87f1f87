package act

import (
	"context"
	"slices"
	"strings"

	"steward/internal/browser"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/webpage"
)

var errOffTheWeb = i18n.New("the form does not go to a web address, so it is not submitted")

// A Submission is what a form will send, and where.
type Submission struct {
	browser.Route
	Fields []Entry `json:"fields"`
}

// An Entry is one field of a submission. The value of a secret one never leaves the page.
type Entry struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Secret bool   `json:"secret"`
}

// Listing gives the fields, one a line. No name or value can pass for a further line.
func (s *Submission) Listing() string {
	const mostFields, longestValue = 500, 2_000 // a hidden field may hold a whole page's state
	var lines []string
	for _, e := range s.Fields {
		value := phrase.Visible(e.Value)
		if e.Secret {
			value = i18n.Text("(a password, which is not read)")
		} else if runes := []rune(value); len(runes) > longestValue {
			value = i18n.Sprintf("%s… and %d more characters", string(runes[:longestValue]), len(runes)-longestValue)
		}
		lines = append(lines, phrase.Visible(phrase.Clip(e.Name, 200))+": "+value)
	}
	return strings.Join(phrase.Some(lines, mostFields), "\n")
}

// equal ignores the order of the fields. Either may be nil.
func (s *Submission) equal(other *Submission) bool {
	if s == nil || other == nil {
		return s == other
	}
	counts := map[Entry]int{}
	for _, e := range s.Fields {
		counts[e]++
	}
	for _, e := range other.Fields {
		if counts[e]--; counts[e] < 0 {
			return false
		}
	}
	return s.Route == other.Route && len(s.Fields) == len(other.Fields)
}

// foresee returns what a move on an element would submit once the pending steps are taken, or nil.
func foresee(ctx context.Context, e *webpage.Element, move Move, pending []*Step) (s *Submission, err error) {
	if move.gesture() == "" && !move.Submit {
		return nil, nil
	}
	for field := range e.Frame.Root.Descendants() {
		if field.Password() && field.Frame == e.Frame {
			if err := field.Call(ctx, sentryScript, nil, "hide"); err != nil {
				return nil, err
			}
		}
	}
	if err := e.Call(ctx, sentryScript, &s, "foresee", move.gesture(), move.Submit); err != nil || s == nil {
		return nil, err
	}
	if strings.HasPrefix(s.Address, "javascript:") { // the page's own script takes it
		s.Address = addressOf(e.Frame)
	} else if browser.Site(s.Address) == "" {
		return nil, errOffTheWeb
	}
	changes := map[string]*change{}
	var order []*change
	for _, step := range pending {
		if step.element == nil || step.element.Frame != e.Frame || e.Form() != nil && step.element.Form() != e.Form() || step.element.Form() == nil {
			continue
		}
		f, err := inspect(ctx, step.element)
		if err != nil {
			return nil, err
		}
		key := f.Ref()
		if f.Kind == radio {
			key = "radio " + f.Key
		}
		if changes[key] == nil {
			changes[key] = &change{name: f.Key}
			if changes[key].before, err = f.entries(ctx, s); err != nil {
				return nil, err
			}
			changes[key].after, order = changes[key].before, append(order, changes[key])
		}
		changes[key].after = f.after(step.Move, changes[key].after)
	}
	for _, c := range order {
		s.apply(c)
	}
	return s, nil
}

// A change is what becomes of the values that one field sends.
type change struct {
	name          string
	before, after []string
}

func (s *Submission) apply(c *change) {
	if c.name == "" || slices.Contains(s.Fields, Entry{Name: c.name, Secret: true}) {
		return
	}
	at := len(s.Fields)
	for _, value := range c.before {
		if i := slices.Index(s.Fields, Entry{Name: c.name, Value: value}); i >= 0 {
			s.Fields, at = slices.Delete(s.Fields, i, i+1), min(at, i)
		}
	}
	for i, value := range c.after {
		s.Fields = slices.Insert(s.Fields, min(at+i, len(s.Fields)), Entry{Name: c.name, Value: value})
	}
}

// entries returns the values that the field, or its group of radio buttons, has in s.
func (f *field) entries(ctx context.Context, s *Submission) (values []string, err error) {
	switch f.Kind {
	case radio, file:
		for _, e := range s.Fields {
			if e.Name == f.Key {
				values = append(values, e.Value)
			}
		}
	case checkbox:
		values = f.ticked(f.On)
	case list:
		for _, o := range f.Options {
			if o.Selected && !o.Disabled {
				values = append(values, o.Value)
			}
		}
	case line, lines, picker:
		value, err := f.read(ctx)
		return []string{value}, err
	}
	return values, nil
}

// after returns the values that the field will send after a move, if the page takes it as it is meant.
func (f *field) after(m Move, before []string) (values []string) {
	switch {
	case f.Kind == checkbox && m.Verb == Click:
		return f.ticked(before == nil)
	case f.Kind == checkbox && m.Verb == Fill:
		on, _ := parseTick(m.text())
		return f.ticked(on)
	case f.Kind == radio && (m.Verb == Click || m.edits()):
		return f.ticked(true)
	case !m.edits():
	case f.Kind == list:
		chosen, _ := f.choose(m.Values)
		for _, i := range chosen {
			values = append(values, f.Options[i].Value)
		}
		return values
	case f.Kind == file:
		for _, file := range m.Files {
			values = append(values, file.Name)
		}
		return values
	case f.Kind == line || f.Kind == lines || f.Kind == picker:
		text, _ := f.typed(m)
		if m.Append {
			text = before[0] + text
		}
		return []string{text}
	}
	return before
}

func (f *field) ticked(on bool) []string {
	if on {
		return []string{f.Sends}
	}
	return nil
}

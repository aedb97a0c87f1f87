package act

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"steward/internal/phrase"
	"steward/internal/webpage"
)

// A kind is the way in which a field takes its value.
type kind string

const (
	line     kind = "line"
	lines    kind = "lines"
	rich     kind = "rich"
	picker   kind = "picker"
	checkbox kind = "checkbox"
	radio    kind = "radio"
	list     kind = "select"
	file     kind = "file"
)

// A field is an element with what its page says of it now. Its kind is "" if it is none of the browser's own.
type field struct {
	*webpage.Element `json:"-"`

	Kind kind `json:"kind"`
	// Key is the name under which a form sends it, and Sends what a box sends when it is on.
	Key      string `json:"name"`
	Sends    string `json:"value"`
	On       bool   `json:"checked"`
	Type     string `json:"type"`
	ReadOnly bool   `json:"readOnly"`
	Multiple bool   `json:"multiple"`
	Options  []struct {
		Label, Value       string
		Disabled, Selected bool
	} `json:"options"`
}

func inspect(ctx context.Context, e *webpage.Element) (*field, error) {
	f := &field{Element: e}
	return f, e.Call(ctx, inspectScript, f)
}

// read returns the text that the field holds, and "" for a password.
func (f *field) read(ctx context.Context) (value string, err error) {
	if !f.Password() {
		err = f.Call(ctx, valueScript, &value)
	}
	return value, err
}

// typed returns the text that a move puts into the field, and whether Enter follows.
func (f *field) typed(m Move) (text string, enter bool) {
	if f.Kind == lines || f.Kind == rich {
		return m.text(), false
	}
	return strings.CutSuffix(m.text(), "\n")
}

// A misfitError is a value that a field did not take. The other fields of a call are still filled in.
type misfitError struct{ error }

func misfitf(format string, args ...any) error { return misfitError{fmt.Errorf(format, args...)} }

func parseTick(value string) (on bool, err error) {
	switch strings.ToLower(strings.TrimSpace(value)) {
	case "true", "yes", "on", "checked", "1":
		return true, nil
	case "false", "no", "off", "unchecked", "0", "":
		return false, nil
	}
	return false, misfitf(`it takes "true" or "false", or the label of a radio button in its group`)
}

// set gives a field the value of a move, and returns what it then holds.
func (a *actor) set(ctx context.Context, e *webpage.Element, m Move) (string, error) {
	f, err := inspect(ctx, e)
	switch {
	case err != nil:
		return "", err
	case f.ReadOnly && m.Verb != Select && e.Role() != "combobox":
		return "", misfitf("it is read-only; click it, and use what that opens")
	case f.Kind == list:
		return a.selectNative(ctx, f, m.Values)
	case f.Kind == checkbox || f.Kind == radio:
		return a.tick(ctx, f, m.text())
	case f.Kind == picker:
		return a.pick(ctx, f, m)
	case f.Kind == file:
		return "", misfitf("it takes files; use file_upload")
	case m.Verb == Select || m.Verb == Fill && (f.Kind == "" || f.ReadOnly) && (e.Role() == "combobox" || e.Attr("aria-haspopup") != ""):
		return a.selectCustom(ctx, f, m.Values)
	case f.Kind == "":
		return "", misfitf("it is no field; for a list that opens on a click, use select_dropdown")
	}
	return a.write(ctx, f, m)
}

func (a *actor) write(ctx context.Context, f *field, m Move) (string, error) {
	text, _ := f.typed(m)
	if f.Kind == line && strings.Contains(text, "\n") {
		return "", misfitf("it holds one line, and a line break in it would submit its form")
	}
	if at, err := a.reach(ctx, f.Element, true); err != nil && !at.Near { // the keyboard gets past a field's own trimmings
		return "", err
	}
	before, err := f.read(ctx)
	if err != nil {
		return "", err
	}
	selection, want := "all", text
	if m.Append {
		selection, want = "end", before+text
	}
	if err := a.focus(ctx, f.Element, selection); err != nil {
		return "", err
	}
	if text == "" && !m.Append {
		err = a.press(ctx, f.Element, chordOf('\b'))
	} else {
		err = a.typeText(ctx, f.Element, text, m.Verb == Type)
	}
	if err != nil {
		return "", err
	}
	if f.Password() {
		return "is typed in; as a password, it is not read back", nil
	}
	return a.readBack(ctx, f, want, m.Verb == Fill)
}

// readBack compares what a field holds with what it should. A page checks most of them when they lose the focus.
func (a *actor) readBack(ctx context.Context, f *field, want string, leave bool) (string, error) {
	if leave {
		_ = f.Call(ctx, `function () { this.getRootNode().activeElement?.blur() }`, nil) // the next look tells
	}
	now, err := a.again(ctx, f.Element)
	if err != nil {
		return "was given its value, and could not be read back", ctx.Err()
	}
	// The snapshot's value has no password in it, should the page have put one there.
	got := now.Value()
	if f.Kind == rich {
		got = now.Text()
	}
	if !now.Password() && phrase.OneLine(got) != phrase.OneLine(want) {
		return "", misfitf("it holds %q", phrase.Clip(got, shownValue))
	}
	return fmt.Sprintf("holds %q", phrase.Clip(got, shownValue)), nil
}

const shownValue = 100

func (a *actor) pick(ctx context.Context, f *field, m Move) (string, error) {
	text, _ := f.typed(m)
	if _, err := a.reach(ctx, f.Element, true); err != nil {
		return "", err
	}
	var fits bool
	if err := f.Call(ctx, pickScript, &fits, text); err != nil {
		return "", afterInput(err)
	} else if !fits {
		return "", misfitf("it takes a value such as %s", map[string]string{
			"date": "2030-01-31", "time": "17:00", "datetime-local": "2030-01-31T17:00", "month": "2030-01", "week": "2030-W05",
		}[f.Type])
	}
	if f.Type == "color" {
		text = strings.ToLower(text)
	}
	return a.readBack(ctx, f, text, false)
}

func (a *actor) tick(ctx context.Context, f *field, value string) (string, error) {
	on, err := parseTick(value)
	if f.Kind == radio && (same(f.Name(), value) || f.Attr("value") == value) {
		on, err = true, nil
	}
	if err != nil {
		return "", err
	}
	if f.Kind == radio && !on {
		return "", misfitf("a radio button is switched off by choosing another")
	}
	state := map[bool]string{true: "is ticked", false: "is not ticked"}
	if f.On == on {
		return state[on], nil
	}
	if err := a.click(ctx, f.Element); err != nil {
		return "", err
	}
	if now, err := a.again(ctx, f.Element); err == nil && now.Checked() != on {
		return "", misfitf("it %s", state[!on])
	}
	return state[on], ctx.Err()
}

// choose returns the indexes of the options that values name: by label, by value, or by a part of the only label that has it.
func (f *field) choose(values []string) (chosen []int, err error) {
	if len(values) > 1 && !f.Multiple {
		return nil, misfitf("it takes only one option")
	}
	var labels []string
	for _, o := range f.Options {
		labels = append(labels, o.Label)
	}
	chosen = []int{}
	for _, value := range values {
		i := slices.IndexFunc(labels, func(label string) bool { return same(label, value) })
		for j := 0; i < 0 && j < len(f.Options); j++ {
			if f.Options[j].Value == value {
				i = j
			}
		}
		if i < 0 {
			i = onlyWith(labels, value)
		}
		if i < 0 {
			return nil, noOption(value, labels)
		} else if f.Options[i].Disabled {
			return nil, misfitf("the option %q is disabled", phrase.Clip(labels[i], shownValue))
		}
		chosen = append(chosen, i)
	}
	slices.Sort(chosen)
	return slices.Compact(chosen), nil
}

// onlyWith returns the index of the one label that holds part, or -1.
func onlyWith(labels []string, part string) int {
	holds := func(label string) bool {
		return strings.Contains(strings.ToLower(phrase.OneLine(label)), strings.ToLower(phrase.OneLine(part)))
	}
	i := slices.IndexFunc(labels, holds)
	if i < 0 || phrase.OneLine(part) == "" || slices.ContainsFunc(labels[i+1:], holds) {
		return -1
	}
	return i
}

func noOption(value string, labels []string) error {
	const listed = 30
	var quoted []string
	for _, label := range labels {
		quoted = append(quoted, fmt.Sprintf("%q", phrase.Clip(label, shownValue/2)))
	}
	if len(quoted) == 0 {
		return misfitError{errors.New("it showed no options")}
	}
	return misfitf("no single option is %.100q; there are %s", value, strings.Join(phrase.English.Some(quoted, listed), ", "))
}

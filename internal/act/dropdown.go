package act

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"steward/internal/phrase"
	"steward/internal/webpage"
)

func (a *actor) selectNative(ctx context.Context, f *field, values []string) (string, error) {
	chosen, err := f.choose(values)
	if err != nil {
		return "", err
	}
	// A list that a script dresses up is often hidden, and still what the form sends.
	if f.Visible() || f.Disabled() {
		if at, err := a.reach(ctx, f.Element, true); err != nil && !at.Near {
			return "", err
		}
	}
	if err := afterInput(f.Call(ctx, pickScript, nil, chosen)); err != nil {
		return "", err
	}
	now := f
	if e, err := a.again(ctx, f.Element); err == nil {
		now, _ = inspect(ctx, e)
	}
	if now == f || now.Kind != list {
		return "was given its value, and could not be read back", ctx.Err()
	}
	var labels []string
	var selected []int
	for i, o := range now.Options {
		if o.Selected {
			labels, selected = append(labels, o.Label), append(selected, i)
		}
	}
	held := phrase.Clip(strings.Join(labels, ", "), shownValue)
	if !slices.Equal(chosen, selected) {
		return "", misfitf("it holds %q", held)
	}
	return fmt.Sprintf("holds %q", held), nil
}

// selectCustom opens a list that the page draws itself, and clicks its options.
func (a *actor) selectCustom(ctx context.Context, f *field, values []string) (string, error) {
	d := dropdown{actor: a, field: f, before: map[string]bool{}}
	for e := range f.Frame.Root.Descendants() {
		d.before[e.Ref()] = e.Visible()
	}
	var chosen []string
	for _, value := range values {
		option, err := d.reveal(ctx, value)
		if err != nil {
			return "", err
		}
		// In a list of several choices, a second click would take it out again.
		if chosen = append(chosen, option.Text()); option.Checked() && d.multiple(option) {
			continue
		}
		if err := a.click(ctx, option); err != nil {
			return "", err
		}
	}
	text := fmt.Sprintf("had %q clicked", phrase.Clip(strings.Join(chosen, ", "), shownValue))
	if now, err := a.again(ctx, f.Element); err == nil {
		text += fmt.Sprintf(", and shows %q", phrase.Clip(now.Value()+" "+now.Text(), shownValue))
	}
	return text, ctx.Err()
}

// A dropdown is a list that a page draws itself.
type dropdown struct {
	*actor
	field *field
	// before is true for the refs of what was shown before it was opened.
	before map[string]bool
}

// reveal finds an option: as the list is, once it is opened, and once the value is typed to narrow it.
func (d dropdown) reveal(ctx context.Context, value string) (*webpage.Element, error) {
	nudges := []func() error{func() error { return nil }, func() error { return d.click(ctx, d.field.Element) }}
	if d.field.Kind == line && !d.field.ReadOnly {
		nudges = append(nudges, func() error {
			if err := d.focus(ctx, d.field.Element, "all"); err != nil {
				return err
			}
			return d.typeText(ctx, d.field.Element, phrase.OneLine(value), true)
		})
	}
	var labels []string
	for i, nudge := range nudges {
		if i == 1 && len(labels) > 0 { // it is open, and a click would close it
			continue
		}
		if err := nudge(); err != nil {
			return nil, err
		}
		wait := d.patience
		if i == 0 {
			wait = 0
		} else if i < len(nudges)-1 {
			wait = min(wait, time.Second/2)
		}
		var found *webpage.Element
		err := poll(ctx, wait, func() (bool, error) {
			now, err := d.again(ctx, d.field.Element)
			if err == nil {
				found, labels = pickOption(d.options(now), value)
			}
			return found != nil, err
		})
		if found != nil || err != nil {
			return found, err
		}
	}
	return nil, noOption(value, labels)
}

func pickOption(options []*webpage.Element, value string) (found *webpage.Element, labels []string) {
	for _, option := range options {
		labels = append(labels, option.Text())
	}
	i := slices.IndexFunc(options, func(o *webpage.Element) bool {
		return same(o.Text(), value) || same(o.Name(), value) || value != "" && o.Attr("data-value") == value
	})
	if i < 0 {
		i = onlyWith(labels, value)
	}
	if i < 0 {
		return nil, labels
	}
	return options[i], labels
}

// options are those that the list declares or, failing that, the texts that opening it brought to light.
// Nothing else on the page can be clicked in its name.
func (d dropdown) options(opener *webpage.Element) []*webpage.Element {
	owned := []*webpage.Element{opener}
	ids := strings.Fields(opener.Attr("aria-controls") + " " + opener.Attr("aria-owns"))
	var declared, revealed []*webpage.Element
	for e := range opener.Frame.Root.Descendants() {
		if slices.Contains(ids, e.Attr("id")) {
			owned = append(owned, e)
		}
		if !e.Visible() || e.Frame != opener.Frame || e.Text() == "" {
			continue
		}
		fresh := !d.before[e.Ref()]
		within := func(list *webpage.Element) bool { return list.Contains(e) }
		switch role := e.Role(); {
		case role == "option" || role == "treeitem" || strings.HasPrefix(role, "menuitem"):
			if fresh || slices.ContainsFunc(owned, within) {
				declared = append(declared, e)
			}
		case fresh && !slices.ContainsFunc(e.Children, func(child *webpage.Element) bool { return child.Text() != "" }):
			revealed = append(revealed, e)
		}
	}
	if declared != nil {
		return declared
	}
	return revealed
}

func (dropdown) multiple(option *webpage.Element) bool {
	for e := option; e != nil; e = e.Parent {
		if e.Attr("aria-multiselectable") == "true" || e.Role() == "menuitemcheckbox" {
			return true
		}
	}
	return false
}

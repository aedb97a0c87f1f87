package webpage

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"steward/internal/i18n"
	"steward/internal/phrase"
)

// maxCandidates is how many elements an ambiguous query's error lists.
const maxCandidates = 10

// The errors of a lookup. Each is wrapped in one that says how to mend the query.
var (
	ErrStale     = i18n.New("the element was removed, or its page has gone")
	ErrNotFound  = i18n.New("no element matches")
	ErrAmbiguous = i18n.New("several elements match")
)

func stale(ref string) error {
	const advice i18n.ForModel = ", or it is of another tab. Call query_elements for the current refs"
	return i18n.Errorf("the ref %s is stale: %w%s", ref, ErrStale, advice)
}

// A Query means an element. A ref decides alone; text and a selector narrow each other.
type Query struct {
	Ref      string
	Text     string
	Selector string
	// Field is true if Text names a field of a form.
	Field bool
}

func (q Query) String() string {
	return strconv.Quote(phrase.Clip(q.Ref+" "+q.Selector+" "+q.Text, nameChars))
}

// Find returns the one element that q means. Of several, it takes the only one that is shown, or in an open dialog.
func (s *Snapshot) Find(ctx context.Context, q Query) (*Element, error) {
	found, err := s.FindAll(ctx, q)
	if err != nil {
		return nil, err
	}
	switch found = s.inFront(prefer(found, (*Element).Visible)); {
	case len(found) == 1:
		return found[0], nil
	case len(found) == 0:
		return nil, i18n.Errorf("%w %s%s", ErrNotFound, q, i18n.ForModel(". Call query_elements to see what there is")+s.UnreadNote())
	}
	var list strings.Builder
	for _, e := range found[:min(len(found), maxCandidates)] {
		fmt.Fprintf(&list, "\n[%s] %s%s", e.Ref(), e, e.surroundings())
	}
	if more := len(found) - maxCandidates; more > 0 {
		fmt.Fprintf(&list, "\nand %d more", more)
	}
	return nil, i18n.Errorf("%w %s%s", ErrAmbiguous, q, i18n.ForModel(". Give the ref of one:"+list.String()))
}

// FindAll returns the elements that match q equally well. Text matches only what is shown.
func (s *Snapshot) FindAll(ctx context.Context, q Query) (found []*Element, err error) {
	text := fold(phrase.OneLine(q.Text))
	switch {
	case q.Ref != "":
		return s.byRef(q.Ref)
	case q.Selector != "":
		found, err = s.bySelector(ctx, q.Selector)
		if text != "" {
			found = slices.DeleteFunc(found, func(e *Element) bool { return !e.shown || !e.mentions(text) })
			found = prefer(found, func(e *Element) bool { return e.isCalled(text) })
		}
		return found, err
	case text != "":
		return s.byText(text, q.Field), nil
	}
	return nil, i18n.New("name the element by its ref, its text or a selector")
}

func (s *Snapshot) byRef(ref string) ([]*Element, error) {
	ref = strings.ToLower(strings.Trim(ref, "[] "))
	split := min(len(ref), tagLetters)
	node, err := strconv.ParseInt(ref[split:], 10, 64)
	if err != nil || strings.Trim(ref[:split], "abcdefghijklmnopqrstuvwxyz") != "" {
		return nil, i18n.Errorf("%q is not a ref%s", phrase.Clip(ref, nameChars), i18n.ForModel(". Call query_elements, which gives each in brackets"))
	}
	for _, e := range s.elements {
		if int64(e.Node) == node && e.Frame.tag == ref[:split] {
			return []*Element{e}, nil
		}
	}
	return nil, i18n.Errorf("%w%s", stale(ref), s.UnreadNote())
}

func (s *Snapshot) byText(text string, field bool) []*Element {
	var found []*Element
	exact := map[*Element]bool{}
	for _, e := range s.elements {
		if !e.reachable() || !e.answersTo(text) {
			continue
		}
		target := e.target()
		if _, seen := exact[target]; !seen {
			found = append(found, target)
		}
		exact[target] = exact[target] || e.isCalled(text)
	}
	slices.SortFunc(found, func(a, b *Element) int { return a.index - b.index })
	if field {
		found = prefer(found, (*Element).isField)
	}
	found = prefer(s.inFront(found), func(e *Element) bool { return exact[e] })
	found = prefer(found, func(e *Element) bool { return e.control })
	// Of a card that can be clicked and the button within it, the button is meant.
	return prefer(found, func(e *Element) bool { return len(e.among(found)) == 1 })
}

// answersTo reports whether the element is the innermost that shows a folded text, or has it in a name of its own.
func (e *Element) answersTo(text string) bool {
	shows := func(e *Element) bool { return strings.Contains(e.foldedText(), text) }
	if shows(e) {
		return !slices.ContainsFunc(e.Children, shows) || e.control
	}
	return (e.control || e.Tag == "img" || e.inner != nil) && e.mentions(text)
}

// names are what the element may be called, beside its text. They are folded.
func (e *Element) names() []string {
	names := []string{e.Name(), e.Attr("placeholder"), e.Attr("title")}
	for i, name := range names {
		names[i] = fold(phrase.OneLine(name))
	}
	return names
}

func (e *Element) mentions(text string) bool {
	return strings.Contains(e.foldedText(), text) || e.hasKey(text) ||
		slices.ContainsFunc(e.names(), func(name string) bool { return strings.Contains(name, text) })
}

func (e *Element) isCalled(text string) bool {
	// A label often ends in a colon, or in the star of a required field.
	same := func(name string) bool { return name == text || strings.TrimRight(name, " :*：") == text }
	return same(e.foldedText()) || e.hasKey(text) || slices.ContainsFunc(e.names(), same)
}

// hasKey reports whether a form sends the field under that name.
func (e *Element) hasKey(text string) bool { return e.nativeField() && fold(e.Attr("name")) == text }

// target returns what is meant by pointing at e: the control that it is part of, or the field that it labels.
func (e *Element) target() *Element {
	around := e.closest(func(around *Element) bool { return around.control || around.field != nil || around == e.Frame.Root })
	switch {
	case around.field != nil:
		return around.field
	case around.control:
		return around
	}
	return e
}

// inFront narrows elements, which are in order, to those in the last open dialog that has any.
func (s *Snapshot) inFront(elements []*Element) []*Element {
	for _, dialog := range slices.Backward(s.elements) {
		if len(elements) > 1 && dialog.Modal() && len(dialog.among(elements)) > 0 {
			return dialog.among(elements)
		}
	}
	return elements
}

// prefer returns the elements that are wanted or, if none is, all.
func prefer(elements []*Element, wanted func(*Element) bool) []*Element {
	var kept []*Element
	for _, e := range elements {
		if wanted(e) {
			kept = append(kept, e)
		}
	}
	if kept == nil {
		return elements
	}
	return kept
}

// surroundings tells an element from its namesakes by the nearest text around it.
func (e *Element) surroundings() string {
	around := e.closest(func(around *Element) bool { return len(around.shownText()) > len(e.shownText()) })
	if around == nil {
		return ""
	}
	return " in " + strconv.Quote(phrase.Clip(around.shownText(), nameChars))
}

// UnreadNote is a sentence to add, with the full stop before it, if a frame that is shown was not read.
func (s *Snapshot) UnreadNote() i18n.ForModel {
	for _, f := range s.Frames[1:] {
		if f.Root == nil && f.Owner.shown {
			return i18n.ForModel(". A frame of " + f.Origin + " was not searched: iframe_content asks for it")
		}
	}
	return ""
}

// Focused returns the element that keys would go to. If that is in a frame that was not read, it is the frame's owner.
func (s *Snapshot) Focused(ctx context.Context) (*Element, error) {
	focused := s.Top().Root
	for inside := focused; inside != nil; {
		active, err := inside.activeBeside(ctx)
		if err != nil {
			return nil, err
		}
		if active == nil || active == focused {
			break
		}
		// The document names only the host of a shadow root, or the owner of a frame.
		focused = active
		inside = active.first(func(e *Element) bool { return e.Parent == active && (e.inShadow || e.Frame != active.Frame) })
	}
	return focused, nil
}

// activeBeside returns the element that has the focus in the document or shadow root that e is in, or nil.
func (e *Element) activeBeside(ctx context.Context) (*Element, error) {
	object, err := e.Object(ctx)
	if err != nil {
		return nil, err
	}
	active, err := e.Frame.list(ctx, focusedScript, object)
	if err != nil || len(active) == 0 {
		return nil, err
	}
	return e.Frame.Root.first(func(other *Element) bool { return other.Frame == e.Frame && other.Node == active[0].node }), nil
}

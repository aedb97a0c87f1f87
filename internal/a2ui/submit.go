package a2ui

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"steward/internal/phrase"
	"steward/protocol"
)

// The reasons for which a press is refused.
var (
	ErrStale    = errors.New("the surface has changed")
	ErrMismatch = errors.New("the press does not fit the surface")
	ErrTooLarge = errors.New("what was entered is too large")
)

// A Submission is a press that fits its surface.
type Submission struct {
	// Message is the action for the model, as one line of JSON.
	Message string
	Shown   protocol.Submitted
}

// Submit checks that a press names a button that is drawn, and changes only what the surface's fields can.
// The context is worked out again from the surface. Only the results of functions are taken from the press.
func Submit(surfaces Surfaces, press protocol.Press) (Submission, error) {
	s, known := surfaces[press.Action.Surface]
	if !known || s.Deleted || s.Revision != press.Revision {
		return Submission{}, ErrStale
	}
	if sizeOf(press) > MaxBytes {
		return Submission{}, ErrTooLarge
	}
	s, err := Fill(s, press.Values)
	if err != nil {
		return Submission{}, err
	}
	if sizeOf(s) > MaxBytes {
		return Submission{}, ErrTooLarge
	}
	var r report
	nodes := r.surface(s)
	if r.err() != nil {
		return Submission{}, ErrMismatch
	}
	action := press.Action
	at := slices.IndexFunc(nodes, func(n node) bool { return n.id == action.Component && n.scope == press.Scope })
	if at < 0 || nodes[at].event()["name"] != action.Name {
		return Submission{}, ErrMismatch
	}
	button := nodes[at]
	action.Context = object{}
	for key, declared := range as[object](button.event()["context"]) {
		action.Context[key] = button.resolve(declared, press.Action.Context[key])
	}
	message := object{"version": version, "action": action}
	if s.SendData {
		message["dataModel"] = s.Data
	}
	if sizeOf(message) > MaxBytes {
		return Submission{}, ErrTooLarge
	}
	shown := protocol.Submitted{
		Surface: s.ID, Button: phrase.Clip(cmp.Or(caption(nodes[at:]), action.Name), 100),
		Values: sent(nodes, button, action.Context, s.SendData), Entered: press.Values,
	}
	return Submission{string(encode(message)), shown}, nil
}

// Fill returns the next revision of a surface, with values in its fields. A value that has no field is dropped.
func Fill(s protocol.Surface, values object) (protocol.Surface, error) {
	var r report
	nodes, filled := r.surface(s), revise(s)
	for _, n := range nodes {
		path, bound := n.pathOf("value")
		value, entered := values[path]
		if n.holds == nil || !bound || !entered {
			continue
		}
		data, err := set(filled.Data, path, value)
		if err != nil || depthOf(value) > 1 || is[object](value) {
			return s, ErrMismatch
		}
		filled.Data = data
	}
	return filled, nil
}

func (n node) event() object { return as[object](as[object](n.props["action"])["event"]) }

// resolve returns the value of a member of a context. Computed is what the window made of it.
func (n node) resolve(declared, computed any) any {
	if path, bound := as[object](declared)["path"].(string); bound {
		return get(n.data, absolute(n.scope, path))
	}
	if isDynamic(declared) {
		return computed
	}
	items, ok := declared.([]any)
	if !ok {
		return declared
	}
	resolved, theirs := make([]any, len(items)), make([]any, len(items))
	copy(theirs, as[[]any](computed))
	for i, item := range items {
		resolved[i] = n.resolve(item, theirs[i])
	}
	return resolved
}

// sent lists the fields that go with a press under their labels, and then the rest of its context.
func sent(nodes []node, button node, context object, all bool) (values []protocol.SubmittedValue) {
	add := func(label, text string) {
		if text != "" {
			values = append(values, protocol.SubmittedValue{Label: phrase.Clip(label, 100), Text: phrase.Clip(text, 500)})
		}
	}
	rest := maps.Clone(context)
	for _, n := range nodes {
		path, bound := n.pathOf("value")
		if n.holds == nil || !bound {
			continue
		}
		goes := all
		for key, declared := range as[object](button.event()["context"]) {
			if outer, ok := as[object](declared)["path"].(string); ok && within(absolute(button.scope, outer), path) {
				goes = true
				delete(rest, key)
			}
		}
		if goes {
			add(n.label(), n.entry())
		}
	}
	for _, key := range slices.Sorted(maps.Keys(rest)) {
		add(key, spell(rest[key]))
	}
	return values
}

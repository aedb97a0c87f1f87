// Package a2ui keeps the surfaces that a model makes with A2UI v0.9 messages.
//
// [Apply] checks messages and folds them into surfaces, so that a front end gets only whole,
// valid ones of a bounded size. [Submit] checks what comes back. Neither changes its arguments.
package a2ui

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"steward/internal/i18n"
	"steward/protocol"
)

// The limits. Those on what is drawn count a component once for each place where it appears.
const (
	MaxSurfaces   = 50        // of a conversation
	MaxBytes      = 256 << 10 // of a call's messages, and of a surface's components and data together
	MaxComponents = 500
	MaxDepth      = 24 // of components, of JSON values and of expressions
	MaxDrawn      = 2000
	MaxDrawnText  = 64 << 10 // bytes of Markdown, which is slow to lay out
	MaxDrawnBytes = 1 << 20
	MaxRows       = 5000
	MaxPoints     = 400 // rows of a chart
	MaxPattern    = 500 // instructions of a compiled regular expression
)

const version = "v0.9"

type object = map[string]any

// Surfaces are those of a conversation, by id. Deleted ones stay, so that their revisions go on.
type Surfaces map[string]protocol.Surface

func (s Surfaces) live() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(id string) bool { return s[id].Deleted })
}

// Apply returns the surfaces that messages change, with remarks on what is valid and yet looks unintended.
// Its error tells the model where each fault is, and how to mend it.
func Apply(before Surfaces, messages []object) (changed []protocol.Surface, remarks []string, err error) {
	if size := sizeOf(messages); size > MaxBytes {
		return nil, nil, i18n.Errorf("the messages have %d KiB, and may have %d; show less", size>>10, MaxBytes>>10)
	}
	var r report
	for i, message := range messages {
		r.message(fmt.Sprintf("messages[%d]", i), message)
	}
	if err := r.err(); err != nil {
		return nil, nil, err
	}

	b := batch{surfaces: Surfaces{}}
	maps.Copy(b.surfaces, before)
	for i, message := range clone(messages) {
		if err := b.apply(message); err != nil {
			r.fault(fmt.Sprintf("messages[%d]", i), "%v", err)
			return nil, nil, r.err()
		}
	}
	if live := b.surfaces.live(); len(live) > MaxSurfaces {
		return nil, nil, i18n.Errorf("a conversation may have %d surfaces; update one, or delete some of %q", MaxSurfaces, before.live())
	}
	for _, id := range b.touched {
		changed = append(changed, b.surfaces[id])
		if !b.surfaces[id].Deleted {
			r.surface(b.surfaces[id])
		}
	}
	if err := r.err(); err != nil {
		return nil, nil, err
	}
	return changed, r.remarks, nil
}

// A batch applies messages of a valid shape to copies of the surfaces.
type batch struct {
	surfaces Surfaces
	touched  []string
}

func (b *batch) apply(message object) error {
	delete(message, "version")
	kind := slices.Collect(maps.Keys(message))[0]
	body := as[object](message[kind])
	id := as[string](body["surfaceId"])
	s, known := b.surfaces[id]
	switch exists := known && !s.Deleted; {
	case exists && kind == "createSurface":
		return fmt.Errorf("the surface %q exists; to change it leave out createSurface, and for a new one choose another id", id)
	case !exists && kind != "createSurface":
		return fmt.Errorf("there is no surface %q; send createSurface first, or name one of %q", id, b.surfaces.live())
	}
	if !slices.Contains(b.touched, id) {
		b.touched = append(b.touched, id)
		s = revise(s)
	}
	var err error
	switch kind {
	case "createSurface":
		s = protocol.Surface{ID: id, Revision: s.Revision, Born: s.Revision, SendData: as[bool](body["sendDataModel"])}
	case "deleteSurface":
		s = protocol.Surface{ID: id, Revision: s.Revision, Born: s.Born, Deleted: true}
	case "updateComponents":
		s.Components, err = merge(s.Components, as[[]any](body["components"]))
	case "updateDataModel":
		s.Data, err = set(s.Data, cmp.Or(as[string](body["path"]), "/"), body["value"])
	}
	b.surfaces[id] = s
	return err
}

// revise returns the next revision of a surface, which shares nothing with it.
func revise(s protocol.Surface) protocol.Surface {
	s = clone(s)
	s.Revision++
	return s
}

// merge puts each update in the place of the component with its id, or else at the end.
func merge(components []object, updates []any) ([]object, error) {
	sent := map[any]bool{}
	for _, update := range updates {
		component := as[object](update)
		id := component["id"]
		if sent[id] {
			return nil, fmt.Errorf("two components have the id %q; give each its own", id)
		}
		sent[id] = true
		if at := slices.IndexFunc(components, func(c object) bool { return c["id"] == id }); at >= 0 {
			components[at] = component
		} else if components = append(components, component); len(components) > MaxComponents {
			return nil, fmt.Errorf("a surface may have %d components; use a Table, or a template over a list", MaxComponents)
		}
	}
	return components, nil
}

// as returns v if it is a T, and else the zero T.
func as[T any](v any) T {
	t, _ := v.(T)
	return t
}

func is[T any](v any) bool {
	_, ok := v.(T)
	return ok
}

// encode is for values that came from JSON, which always go back.
func encode(v any) []byte {
	data, _ := json.Marshal(v)
	return data
}

func sizeOf(v any) int { return len(encode(v)) }

func clone[T any](v T) (copied T) {
	_ = json.Unmarshal(encode(v), &copied) // it was just encoded
	return copied
}

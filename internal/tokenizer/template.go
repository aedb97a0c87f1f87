package tokenizer

import "encoding/json"

// A template puts one or two texts between special tokens.
type template []slot

// A slot holds the text "A" or "B", or else special tokens.
type slot struct {
	text    string
	special []int64
	segment int64
}

type templateSpec struct {
	Type string `json:"type"`

	Single  []slotSpec                       `json:"single"`
	Pair    []slotSpec                       `json:"pair"`
	Special map[string]struct{ IDs []int64 } `json:"special_tokens"`

	Start namedID `json:"cls"`
	End   namedID `json:"sep"`
}

// A slotSpec has one of its two fields.
type slotSpec struct {
	SpecialToken, Sequence struct {
		ID      string `json:"id"`
		Segment int64  `json:"type_id"`
	}
}

// A namedID is written as [name, id].
type namedID int64

func (n *namedID) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[2]any{nil, (*int64)(n)})
}

func (s templateSpec) build() (single, pair template, err error) {
	start, end := slot{special: []int64{int64(s.Start)}}, slot{special: []int64{int64(s.End)}}
	a := slot{text: "A"}
	switch s.Type {
	case "TemplateProcessing":
		return s.slots(s.Single), s.slots(s.Pair), nil
	case "BertProcessing":
		return template{start, a, end}, template{start, a, end, {text: "B", segment: 1}, {special: end.special, segment: 1}}, nil
	case "RobertaProcessing":
		return template{start, a, end}, template{start, a, end, end, {text: "B"}, end}, nil
	}
	return nil, nil, unsupported("post_processor", s.Type)
}

func (s templateSpec) slots(specs []slotSpec) (t template) {
	for _, spec := range specs {
		t = append(t, slot{spec.Sequence.ID, s.Special[spec.SpecialToken.ID].IDs, spec.Sequence.Segment + spec.SpecialToken.Segment})
	}
	return t
}

func (t template) fill(a, b []int64, limit int) (ids, types []int64) {
	if limit > 0 {
		for _, s := range t {
			limit -= len(s.special)
		}
		a, b = shorten(a, b, max(limit, 0))
	}
	for _, s := range t {
		content := s.special
		switch s.text {
		case "A":
			content = a
		case "B":
			content = b
		}
		for _, id := range content {
			ids, types = append(ids, id), append(types, s.segment)
		}
	}
	return ids, types
}

// shorten leaves the shorter text up to half the room, and the other the rest.
func shorten(a, b []int64, room int) ([]int64, []int64) {
	if len(a)+len(b) <= room {
		return a, b
	}
	if len(a) > len(b) {
		b, a = shorten(b, a, room)
		return a, b
	}
	kept := min(len(a), room/2)
	return a[:kept], b[:room-kept]
}

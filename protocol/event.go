package protocol

import (
	"encoding/json"
	"fmt"
	"reflect"
	"time"
)

// An Event is one entry in a conversation's log. On the wire it is one flat
// object: the header's fields, "type", and the body's fields.
type Event struct {
	Header
	Body Body
}

// A Header places an event.
type Header struct {
	// Seq counts the conversation's events from 1, without gaps.
	Seq          int64     `json:"seq"`
	Conversation string    `json:"conversation"`
	Task         string    `json:"task"`
	At           time.Time `json:"at"`
}

// A Body is what happened. It is one of the types in [Bodies].
type Body interface {
	// Type returns the event's name on the wire.
	Type() string
}

var bodyTypes = func() map[string]reflect.Type {
	types := map[string]reflect.Type{}
	for _, body := range Bodies() {
		types[body.Type()] = reflect.TypeOf(body)
	}
	return types
}()

type typedHeader struct {
	Header
	Type string `json:"type"`
}

// MarshalJSON joins the header and the body in one object.
func (e Event) MarshalJSON() ([]byte, error) {
	header, err := json.Marshal(typedHeader{e.Header, e.Body.Type()})
	if err != nil {
		return nil, err
	}
	body, err := json.Marshal(e.Body)
	if err != nil {
		return nil, err
	}
	if string(body) == "{}" {
		return header, nil
	}
	header[len(header)-1] = ','
	return append(header, body[1:]...), nil
}

// UnmarshalJSON picks the body by the object's type.
func (e *Event) UnmarshalJSON(data []byte) error {
	var header typedHeader
	if err := json.Unmarshal(data, &header); err != nil {
		return err
	}
	bodyType, ok := bodyTypes[header.Type]
	if !ok {
		return fmt.Errorf("unknown event type %q", header.Type)
	}
	body := reflect.New(bodyType)
	if err := json.Unmarshal(data, body.Interface()); err != nil {
		return fmt.Errorf("%s event: %w", header.Type, err)
	}
	e.Header = header.Header
	e.Body, _ = reflect.TypeAssert[Body](body.Elem())
	return nil
}

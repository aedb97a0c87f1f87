package retail

import (
	"fmt"
	"sync"

	"steward/internal/capability"
	"steward/protocol"
)

// recipient is the shop's name on cards and receipts.
const recipient = "the shop"

// A Shop serves the tools from its own copy of a database. It is safe for concurrent use.
type Shop struct {
	mu      sync.Mutex
	records Database
}

// Open returns a shop that starts from records which have passed [Database.Check].
func Open(records Database) *Shop { return &Shop{records: records.clone()} }

// Records returns them as they are by now.
func (s *Shop) Records() Database {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.records.clone()
}

// Capabilities returns the tools.
func (s *Shop) Capabilities() (set capability.Set) {
	for _, t := range tools() {
		set.Add(t.define(s))
	}
	return set
}

// Receive makes the write of an approved send.
func (s *Shop) Receive(send protocol.Send) (string, error) {
	return s.call(send.Action, []byte(send.Payload))
}

// Do takes an action directly, as a verdict does with the gold ones. One that is refused changes nothing.
func (s *Shop) Do(a Action) (string, error) { return s.call(a.Name, []byte(asJSON(a.Arguments))) }

func (s *Shop) call(name string, arguments []byte) (string, error) {
	t := toolNamed(name)
	if t.call == nil {
		return "", fmt.Errorf("the shop has no tool %q", name)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	result, err := t.call(s.records, arguments)
	if err != nil {
		return "", err
	} else if text, ok := result.(string); ok {
		return text, nil
	}
	return asJSON(result), nil
}

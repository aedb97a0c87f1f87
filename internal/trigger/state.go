package trigger

import (
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"steward/internal/store"
	"steward/protocol"
)

var errOvertaken = errors.New("the routine changed meanwhile")

// A state is all that a trigger remembers. Its JSON form is stored for good.
type state struct {
	// Since is that of the routine, whose change starts the state afresh.
	Since time.Time `json:"since"`
	// Through is the time up to which the clock's runs are done with.
	Through time.Time `json:"through,omitzero"`
	// Census is nil until the folder has been seen.
	Census *census `json:"census,omitempty"`
	// Starts are the times of the last day's runs.
	Starts   []time.Time `json:"starts,omitempty"`
	Starting *intent     `json:"starting,omitempty"`
	Problem  string      `json:"problem,omitempty"`

	stored string
}

// fit forgets what was before the routine was last made, resumed or given a trigger.
func (s *state) fit(r protocol.Routine) {
	if !s.Since.Equal(r.Since) {
		*s = state{Since: r.Since, Through: r.Since, stored: s.stored}
	}
}

func (t *Triggers) load(r protocol.Routine) (*state, error) {
	s := &state{}
	err := t.db.QueryRow(`SELECT state FROM trigger_states WHERE routine = ?`, r.ID).Scan(&s.stored)
	if errors.Is(err, sql.ErrNoRows) {
		return s, nil
	} else if err != nil {
		return s, err
	}
	return s, store.JSON{V: s}.Scan(s.stored)
}

// save fails with errOvertaken if the routine is gone, or if another state was stored meanwhile,
// as by [Triggers.Arm], which takes no turn.
func (t *Triggers) save(r protocol.Routine, s *state) error {
	text, err := json.Marshal(s)
	if err != nil || string(text) == s.stored {
		return err
	}
	err = t.db.QueryRow(`INSERT INTO trigger_states (routine, state) SELECT id, ?2 FROM routines WHERE id = ?1
		ON CONFLICT DO UPDATE SET state = ?2 WHERE state = ?3 RETURNING state`, r.ID, string(text), s.stored).Scan(&s.stored)
	if errors.Is(err, sql.ErrNoRows) {
		return errOvertaken
	}
	return err
}

package task

import (
	"steward/internal/store"
	"steward/protocol"
)

// RanCommand reports whether a task started a command or, with no id, whether any did.
func (l *Ledger) RanCommand(id string) (ran bool, err error) {
	err = l.db.QueryRow(`SELECT EXISTS (SELECT 1 FROM calls, json_each(CAST(calls.effects AS TEXT)) AS effect
		WHERE attempted AND ? IN ('', task) AND effect.value ->> 'ending' IS NOT NULL)`, id).Scan(&ran)
	return ran, err
}

// Commands returns the commands that the task started.
func (t *Task) Commands() ([]protocol.Effect, error) {
	return store.All(t.ledger.db, store.OneJSON[protocol.Effect], `SELECT effect.value FROM calls, json_each(CAST(calls.effects AS TEXT)) AS effect
		WHERE task = ? AND attempted AND effect.value ->> 'ending' IS NOT NULL ORDER BY calls.n`, t.ID)
}

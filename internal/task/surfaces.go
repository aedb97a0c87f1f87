package task

import (
	"steward/internal/a2ui"
	"steward/internal/store"
	"steward/protocol"
)

// Surfaces returns the latest state of each surface in the branch that a conversation shows.
func (l *Ledger) Surfaces(conversation string) (a2ui.Surfaces, error) {
	latest, err := store.All(l.db, store.OneJSON[protocol.Surface], `SELECT event -> 'surface' FROM events WHERE n IN (
		SELECT max(n) FROM events WHERE task IN `+shownTasks+` AND type = 'surface_updated' GROUP BY event ->> '$.surface.id')`, conversation)
	surfaces := a2ui.Surfaces{}
	for _, surface := range latest {
		surfaces[surface.ID] = surface
	}
	return surfaces, err
}

// Surfaces returns those of the task's branch.
func (t *Task) Surfaces() (a2ui.Surfaces, error) { return t.ledger.Surfaces(t.Conversation) }

package task

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"time"

	"steward/internal/store"
	"steward/protocol"
)

// An Approval is the stored answer to a card, or a standing grant's say on effects that needed none.
type Approval struct {
	ID       string
	Decision protocol.Decision
	By       protocol.Decider
	// Expires is when it can no longer be acted on.
	Expires time.Time
	// Calls are the ids of the calls that it covers.
	Calls []string
	// Effects are the rows that were left ticked, and Hash is their [HashEffects].
	Effects []protocol.Effect
	Hash    string
}

// Approve stores an approval durably.
func (t *Task) Approve(a Approval) error {
	return t.ledger.db.ExecSynced(
		`INSERT INTO approvals (id, task, decision, decider, expires, hash, calls, effects) VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
		a.ID, t.ID, a.Decision, a.By, a.Expires.UnixMilli(), a.Hash, store.JSON{V: a.Calls}, store.JSON{V: a.Effects})
}

// Approval returns one of the task's approvals, or nil.
func (t *Task) Approval(id string) (*Approval, error) {
	columns := func(a *Approval) []any {
		return []any{&a.ID, &a.Decision, &a.By, store.Time{T: &a.Expires}, &a.Hash, store.JSON{V: &a.Calls}, store.JSON{V: &a.Effects}}
	}
	found, err := store.All(t.ledger.db, columns,
		`SELECT id, decision, decider, expires, hash, calls, effects FROM approvals WHERE id = ? AND task = ?`, id, t.ID)
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], nil
}

// Bare returns an effect without what only explains it on a card.
func Bare(effect protocol.Effect) protocol.Effect {
	effect.Diff, effect.Preview, effect.Ending, effect.Leaves, effect.Warnings = "", nil, "", "", nil
	return effect
}

// HashEffects returns the SHA-256 of what effects do, in hexadecimal.
func HashEffects(effects []protocol.Effect) string {
	hash := sha256.New()
	encoder := json.NewEncoder(hash)
	for _, effect := range effects {
		if effect.Limit > 0 && effect.Size <= effect.Limit {
			effect.Size, effect.Digest = 0, "" // any content within the limit is what was approved
		}
		_ = encoder.Encode(Bare(effect)) // plain data, into a hash
	}
	return hex.EncodeToString(hash.Sum(nil))
}

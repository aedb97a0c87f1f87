package task

import "steward/internal/store"

// Passwords returns those that calls in the task's conversation were given, the latest first.
// They are in the record as part of the calls, and are kept nowhere else.
func (t *Task) Passwords() ([]string, error) {
	return store.All(t.ledger.db, store.One[string], `
		SELECT CAST(password AS TEXT) FROM (
			SELECT seq, iif(json_valid(event ->> '$.call.arguments'), event ->> '$.call.arguments' ->> 'password', NULL) AS password
			FROM events WHERE conversation = ? AND type = 'call_started'
		) WHERE password != '' GROUP BY password ORDER BY max(seq) DESC`, t.Conversation)
}

package task

import "steward/internal/store"

// Sending notes that the conversation is about to go to host.
func (t *Task) Sending(host string) error {
	return t.record(nil, `INSERT OR IGNORE INTO recipients (task, host) VALUES (?, ?)`, t.ID, host)
}

// Recipients returns the hosts that the task sent its conversation to, the earliest first.
func (t *Task) Recipients() ([]string, error) {
	return store.All(t.ledger.db, store.One[string], `SELECT host FROM recipients WHERE task = ? ORDER BY n`, t.ID)
}

// Senders returns the tasks with a recipient whose name holds to, the latest first.
// Without to, a task is also among them for having run a command with the network.
func (l *Ledger) Senders(to string, offset, limit int) ([]*Task, error) {
	return l.load(`EXISTS (SELECT 1 FROM recipients WHERE task = tasks.id AND instr(lower(host), lower(?1)))
		OR ?1 = '' AND EXISTS (SELECT 1 FROM calls WHERE task = tasks.id AND attempted AND effects LIKE '%"network":true%')
		ORDER BY n DESC LIMIT ?2 OFFSET ?3`, to, limit, offset)
}

// OwnCalls returns the calls of the task alone, in order, even if it was undone.
func (t *Task) OwnCalls() ([]Call, error) { return t.ledger.calls(`task = ? ORDER BY n`, t.ID) }

// Redirects returns, by the ids of the task's calls, the addresses on other hosts that their requests were sent on to.
func (t *Task) Redirects() (map[string][]string, error) {
	rows, err := store.All(t.ledger.db, func(row *[2]string) []any { return []any{&row[0], &row[1]} },
		`SELECT calls.id, address.value FROM calls, json_each(provenance, '$.redirects') address WHERE task = ?`, t.ID)
	redirects := map[string][]string{}
	for _, row := range rows {
		redirects[row[0]] = append(redirects[row[0]], row[1])
	}
	return redirects, err
}

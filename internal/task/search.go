package task

import (
	"database/sql"
	"strings"
	"time"

	"steward/internal/store"
	"steward/internal/words"
	"steward/protocol"
)

const (
	// isSpoken is true of the events that hold a request or an answer, and spoken selects which, and its text.
	isSpoken = `type IN ('task_started', 'task_finished')`
	spoken   = `iif(type = 'task_started', 'request', 'answer'),
		iif(event ->> 'resumes' IS NULL, coalesce(event ->> 'request', event ->> 'reply'), '')`

	maxHits, maxTitleHits, maxHitsOfConversation = 50, 10, 3
	// indexBatch keeps the first search from holding up a running task.
	indexBatch = 200
)

// Search returns the titles, and then the requests and answers, that hold every word of text, the latest first.
func (l *Ledger) Search(text string) ([]protocol.Hit, error) {
	query := words.Parse(text)
	if query.Empty() {
		return []protocol.Hit{}, nil
	}
	hits, err := l.searchTitles(query)
	if err == nil {
		err = l.index()
	}
	if err != nil {
		return nil, err
	}
	type row struct {
		protocol.Hit
		at, text string
	}
	columns := func(r *row) []any { return []any{&r.Conversation, &r.Title, &r.Task, &r.at, &r.Part, &r.text} }
	rows, err := store.All(l.db, columns, `WITH ranked AS (
			SELECT n, row_number() OVER (PARTITION BY conversation ORDER BY n DESC) AS rank
			FROM words CROSS JOIN events ON n = words.rowid WHERE words MATCH ?)
		SELECT c.id, title, task, event ->> 'at', `+spoken+` FROM events JOIN conversations c ON c.id = conversation
		WHERE n IN (SELECT n FROM ranked WHERE rank <= ? ORDER BY n DESC LIMIT ?) ORDER BY n DESC`,
		query.Match(), maxHitsOfConversation, maxHits-len(hits))
	for _, r := range rows {
		r.At, _ = time.Parse(time.RFC3339, r.at) // as the event was written
		r.Snippet = query.Snippet(unmarked(r.Part, r.text))
		hits = append(hits, r.Hit)
	}
	return hits, err
}

func (l *Ledger) searchTitles(query words.Query) ([]protocol.Hit, error) {
	columns := func(h *protocol.Hit) []any { return []any{&h.Conversation, &h.Title, store.Time{T: &h.At}} }
	all, err := store.All(l.db, columns, `SELECT id, title, updated FROM conversations WHERE NOT deleted ORDER BY updated DESC`)
	hits := []protocol.Hit{}
	for _, hit := range all {
		if len(hits) < maxTitleHits && query.Fits(hit.Title) {
			hit.Part, hit.Snippet = protocol.PartTitle, query.Snippet(hit.Title)
			hits = append(hits, hit)
		}
	}
	return hits, err
}

// index adds the requests and answers that came since the last search.
func (l *Ledger) index() error {
	type row struct {
		n    int64
		part protocol.Part
		text string
	}
	for {
		rows, err := store.All(l.db, func(r *row) []any { return []any{&r.n, &r.part, &r.text} }, `SELECT n, `+spoken+` FROM events
			WHERE n > coalesce((SELECT rowid FROM words ORDER BY rowid DESC LIMIT 1), 0) AND `+isSpoken+` ORDER BY n LIMIT ?`, indexBatch)
		if err != nil || len(rows) == 0 {
			return err
		}
		err = l.db.Write(func(tx *sql.Tx) error {
			for _, r := range rows { // meanwhile, another search may have added it, or its conversation been deleted
				_, err := tx.Exec(`INSERT OR REPLACE INTO words (rowid, text) SELECT n, ? FROM events WHERE n = ?`,
					words.Index(unmarked(r.part, r.text)), r.n)
				if err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
}

// FindText returns the requests and answers of a conversation's branch that hold text in any letter case, in order.
func (l *Ledger) FindText(conversation, text string) ([]protocol.Occurrence, error) {
	type row struct {
		protocol.Occurrence
		text string
	}
	rows, err := store.All(l.db, func(r *row) []any { return []any{&r.Task, &r.Part, &r.text} },
		`SELECT task, `+spoken+` FROM events WHERE task IN `+shownTasks+` AND `+isSpoken+` ORDER BY n`, conversation)
	matches := []protocol.Occurrence{}
	for _, r := range rows {
		wanted := strings.ToLower(unmarked(r.Part, text))
		if r.Count = strings.Count(strings.ToLower(unmarked(r.Part, r.text)), wanted); wanted != "" && r.Count > 0 {
			matches = append(matches, r.Occurrence)
		}
	}
	return matches, err
}

var marks = strings.NewReplacer("**", "", "`", "", "~~", "")

// unmarked takes out of an answer the Markdown that may stand within a phrase.
func unmarked(part protocol.Part, text string) string {
	if part == protocol.PartAnswer {
		return marks.Replace(text)
	}
	return text
}

package cli

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"steward/internal/model/modeltest"
	"steward/internal/store"
	"steward/internal/task"
)

// converse holds a conversation of three tasks: one reads, one writes a file, and one edits it, which fills the vault.
func (s subject) converse(t testing.TB) {
	var reads []modeltest.Turn
	for i := range 12 {
		reads = append(reads, readNote(i))
	}
	for i, turns := range [][]modeltest.Turn{
		reads,
		{callTo("fs_list_directory", map[string]string{"path": "."}), callTo("file_write", map[string]string{"path": "summary.md", "content": "A draft."})},
		{callTo("file_read", map[string]string{"path": "summary.md"}), callTo("file_edit", map[string]string{"path": "summary.md", "old": "draft", "new": "summary"})},
	} {
		s.ask(t, turns, fmt.Sprint("--continue=", i > 0))
	}
}

// ask runs a task in which the model takes these turns, and then answers.
func (s subject) ask(t testing.TB, turns []modeltest.Turn, flag string) {
	server := modeltest.Start(t, turns...)
	server.Add(modeltest.Say(strings.Repeat("The notes agree on the date, and differ on the price. ", 12)))
	if output, err := s.command(t, server, "--approve", "safe", flag, "Compare the notes, and sum them up.").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
}

// A shape gives, for the columns that differ between copies of a history, their value in the copy k.
type shape func(table, column string) string

func manyConversations(table, column string) string {
	switch column {
	case "id", "conversation", "task", "job", "parent", "slot", "approval":
		return fmt.Sprintf("iif(%[1]s = '', '', printf('%%x', k * 2654435761 %% 4294967296) || %[1]s)", column) // scattered, as ids are
	case "event":
		return fmt.Sprintf("json_set(event, '$.conversation', %s, '$.task', %s)", manyConversations(table, "conversation"), manyConversations(table, "task"))
	}
	return column
}

func oneConversation(table, column string) string {
	switch {
	case column == "conversation", column == "event", table == "conversations":
		return column
	case column == "seq":
		return "seq + k * (SELECT max(seq) FROM events)"
	}
	return manyConversations(table, column)
}

// multiply copies all that the tasks so far have stored, until there are this many events, and indexes their words.
func (s subject) multiply(t testing.TB, events int, copied shape) {
	db, err := store.Open(filepath.Join(s.root, "data"))
	must(t, err)
	defer func() { must(t, db.Close()) }()
	var stored int
	must(t, db.QueryRow(`SELECT count(*) FROM events`).Scan(&stored))
	must(t, db.Write(func(tx *sql.Tx) error {
		for _, table := range []string{"conversations", "tasks", "events", "messages", "calls", "approvals", "change_sets", "vault", "spending", "recipients"} {
			columns, err := store.All(db, store.One[string], `SELECT name FROM pragma_table_info(?) WHERE name != 'n'`, table)
			must(t, err)
			var values []string
			for _, column := range columns {
				values = append(values, copied(table, column))
			}
			_, err = tx.Exec(fmt.Sprintf(`WITH RECURSIVE copies (k) AS (SELECT 1 UNION ALL SELECT k + 1 FROM copies WHERE k < ?)
				INSERT OR IGNORE INTO %[1]s (%[2]s) SELECT %[3]s FROM copies CROSS JOIN %[1]s`,
				table, strings.Join(columns, ", "), strings.Join(values, ", ")), events/stored)
			must(t, err)
		}
		return nil
	}))
	must(t, db.QueryRow(`SELECT count(*) FROM events`).Scan(&stored))
	ledger, err := task.Open(db, db.Home)
	must(t, err)
	defer ledger.Close()
	if hits, err := ledger.Search("price"); len(hits) == 0 || stored < events {
		t.Fatalf("%d events, with the hits %v: %v", stored, hits, err)
	}
}

package store

import (
	"io/fs"
	"testing"
	"testing/fstest"
)

func TestUpgradeGivesLoadedGroupsTheirConversation(t *testing.T) {
	home, released := t.TempDir(), nextRelease(t, "").(fstest.MapFS)
	names, err := fs.Glob(released, "migrations/*")
	must(t, err)
	for _, later := range names[13:] {
		delete(released, later)
	}
	db, err := open(home, released)
	must(t, err)
	must(t, db.ExecSynced(`INSERT INTO conversations (id, title, updated) VALUES ('c', '', 0);
		INSERT INTO tasks (id, conversation, job, owner, state, started, at) VALUES ('t', 'c', 't', '', 'completed', '{}', 0);
		INSERT INTO loaded_groups VALUES ('t', 'sheets')`))
	must(t, db.Close())

	db, err = Open(home)
	must(t, err)
	defer db.Close()
	var name string
	if err := db.QueryRow(`SELECT name FROM loaded_groups WHERE conversation = 'c'`).Scan(&name); name != "sheets" {
		t.Errorf("got %q, %v", name, err)
	}
}

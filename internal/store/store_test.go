package store

import (
	"database/sql"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"steward/internal/disktest"
)

var must = disktest.Must

func TestUpgradeBacksUpAndAnOlderVersionRefuses(t *testing.T) {
	home := filepath.Join(t.TempDir(), "odd ?#% name")
	if filepath.Separator == '\\' {
		home = strings.ReplaceAll(home, "?", "")
	}
	db, err := Open(home)
	must(t, err)
	must(t, db.ExecSynced(`INSERT INTO conversations VALUES ('c', 'kept', 0)`))

	next := fstest.MapFS{"migrations/9999_next.sql": {Data: []byte("-- +goose Up\nUPDATE conversations SET title = 'upgraded';")}}
	released, err := fs.Glob(migrations, "migrations/*")
	must(t, err)
	for _, name := range released {
		data, err := migrations.ReadFile(name)
		must(t, err)
		next[name] = &fstest.MapFile{Data: data}
	}
	must(t, migrate(db.DB, filepath.Join(home, "steward.db"), next))
	must(t, db.Close())

	backups, err := filepath.Glob(filepath.Join(filepath.Dir(home), "*", "steward.db.v*.bak"))
	if len(backups) != 1 {
		t.Fatal(backups, err)
	}
	backup, err := sql.Open("sqlite", source(backups[0], "OFF"))
	must(t, err)
	defer backup.Close()
	var title string
	if must(t, backup.QueryRow(`SELECT title FROM conversations`).Scan(&title)); title != "kept" {
		t.Errorf("the backup has the title %q", title)
	}
	if _, err := Open(home); err == nil || !strings.Contains(err.Error(), "newer version") {
		t.Errorf("got %v", err)
	}
}

func TestFirstStartsMayRace(t *testing.T) {
	home := t.TempDir()
	var starts sync.WaitGroup
	for range 6 {
		starts.Go(func() {
			db, err := Open(home)
			if err == nil {
				err = db.Close()
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	starts.Wait()
}

func TestDamagedFileIsLeftAlone(t *testing.T) {
	content := strings.Repeat("not a database ", 100)
	home := disktest.Dir(t, disktest.Files{"steward.db": content})
	if _, err := Open(home); err == nil || !strings.Contains(err.Error(), "steward.db") {
		t.Errorf("got %v", err)
	}
	if disktest.Read(t, home)["steward.db"] != content {
		t.Error("the file was changed")
	}
}

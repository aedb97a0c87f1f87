package store

import (
	"database/sql"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"steward/internal/disktest"
)

var must = disktest.Must

// nextRelease returns today's migrations, and one more.
func nextRelease(t *testing.T, statements string) fs.FS {
	next := fstest.MapFS{"migrations/9999_next.sql": {Data: []byte("-- +goose Up\n" + statements)}}
	released, err := fs.Glob(migrations, "migrations/*")
	must(t, err)
	for _, name := range released {
		data, err := migrations.ReadFile(name)
		must(t, err)
		next[name] = &fstest.MapFile{Data: data}
	}
	return next
}

// fill gives home a database with one conversation, and leaves it open.
func fill(t testing.TB, home, title string) *DB {
	db, err := Open(home)
	must(t, err)
	t.Cleanup(func() { db.Close() })
	must(t, db.ExecSynced(`INSERT INTO conversations (id, title, updated) VALUES ('c', ?, 0)`, title))
	return db
}

func titles(t *testing.T, db *DB) string {
	all, err := All(db, One[string], `SELECT title FROM conversations`)
	must(t, err)
	return strings.Join(all, ",")
}

// data returns the files of a data folder, without its locks and whatever else is not data.
func data(t *testing.T, home string) disktest.Files {
	files := disktest.Read(t, home)
	maps.DeleteFunc(files, func(name, _ string) bool { return !IsData(strings.Split(name, "/")[0]) })
	return files
}

// crashed returns the files that a process would leave if it died now, with commits that are only in the log.
func crashed(t *testing.T, home string) disktest.Files {
	// Windows lets no one read the bytes of the log's index that are locked, and SQLite rebuilds it anyway.
	files := disktest.Files{Database + "-shm": strings.Repeat("\x00", 32768)}
	for _, name := range []string{Database, Database + "-wal"} {
		content, err := os.ReadFile(filepath.Join(home, name))
		must(t, err)
		files[name] = string(content)
	}
	return files
}

func TestUpgradeKeepsACopyAndWaitsForOlderProcesses(t *testing.T) {
	home := filepath.Join(t.TempDir(), "odd ?#% name")
	if filepath.Separator == '\\' {
		home = strings.ReplaceAll(home, "?", "")
	}
	older, next := fill(t, home, "kept"), nextRelease(t, "UPDATE conversations SET title = 'upgraded';")
	if _, err := open(home, next); err == nil || !strings.Contains(err.Error(), "older version") || titles(t, older) != "kept" {
		t.Fatalf("beside an older process, got %v", err)
	}
	must(t, older.Close())
	db, err := open(home, next)
	must(t, err)
	defer db.Close()
	if _, err := Open(home); !errors.Is(err, ErrNewer) {
		t.Errorf("beside a newer process, got %v", err)
	}

	copies, err := filepath.Glob(filepath.Join(filepath.Dir(home), "*", "steward.db.v*.bak"))
	if len(copies) != 1 {
		t.Fatal(copies, err)
	}
	before, err := connect(copies[0])
	must(t, err)
	defer before.Close()
	if got := titles(t, before) + " " + titles(t, db); got != "kept upgraded" {
		t.Errorf("the copy and the database say %q", got)
	}
}

func TestNewerDatabaseIsRefusedUntouched(t *testing.T) {
	home := t.TempDir()
	must(t, fill(t, home, "kept").Close())
	db, err := open(home, nextRelease(t, "CREATE TABLE later (a);"))
	must(t, err)
	killed := crashed(t, home) // only its log says that it is newer
	copied := maps.Clone(killed)
	delete(copied, Database+"-shm")
	must(t, db.Close())
	closed := data(t, home)

	raw, err := sql.Open("sqlite", source(filepath.Join(home, Database), "OFF")+"&_pragma=writable_schema(ON)")
	must(t, err)
	_, err = raw.Exec(`UPDATE sqlite_schema SET sql = 'CREATE TABLE later (a) WITH NEW SYNTAX' WHERE name = 'later'`)
	must(t, errors.Join(err, raw.Close()))

	for name, files := range map[string]disktest.Files{
		"closed": closed, "killed": killed, "copied without the log's index": copied, "with SQL of the future": data(t, home),
	} {
		t.Run(name, func(t *testing.T) {
			files["vault/task/file"] = "vaulted"
			home := disktest.Dir(t, files)
			before := disktest.Snapshot(t, home)
			if _, err := Open(home); !errors.Is(err, ErrNewer) {
				t.Fatalf("got %v", err)
			}
			after := disktest.Snapshot(t, home)
			for name := range after {
				isIndex := name == Database+"-shm" && files[name] == "" && files[Database+"-wal"] != ""
				if after[name] != before[name] && name != "." && filepath.Ext(name) != ".lock" && !isIndex {
					t.Errorf("%s was written", name)
				}
			}
			for name := range before {
				if after[name] == "" {
					t.Errorf("%s is gone", name)
				}
			}
		})
	}
}

func TestDamagedDatabaseIsSetAsideWithItsVault(t *testing.T) {
	home := t.TempDir()
	db := fill(t, home, strings.Repeat("long ", 20_000))
	killed := crashed(t, home)
	must(t, db.Close())
	sound := data(t, home)[Database]
	foreign, err := connect(filepath.Join(home, "foreign"))
	must(t, err)
	must(t, errors.Join(foreign.ExecSynced(`CREATE TABLE recipes (name)`), foreign.Close()))
	const page = 4096

	for name, files := range map[string]disktest.Files{
		"not a database":     {Database: strings.Repeat("not a database ", 100)},
		"another program's":  {Database: data(t, home)["foreign"]},
		"cut short":          {Database: sound[:len(sound)-3*page]},
		"emptied":            {Database: ""},
		"emptied, with log":  {Database: "", Database + "-wal": killed[Database+"-wal"]},
		"garbled, with log":  {Database: strings.Repeat("?", page), Database + "-wal": "no log", Database + "-shm": "no index"},
		"a garbled schema":   {Database: strings.ReplaceAll(sound, "CREATE TABLE messages", "CREATE T@BLE messages")},
		"a late page zeroed": {Database: sound[:len(sound)-5*page] + strings.Repeat("\x00", page) + sound[len(sound)-4*page:]},
		"deleted":            {},
	} {
		t.Run(name, func(t *testing.T) {
			files["vault/task/file"] = "vaulted"
			home := disktest.Dir(t, disktest.Files{"settings.json": "{}"})
			for round := range 2 { // the second must not take the place of the first
				disktest.Write(t, home, files)
				db := fill(t, home, "new")
				must(t, errors.Join(db.Check(), db.Close()))
				aside, err := SetAside(home)
				must(t, err)
				notices, err := Notices(home)
				must(t, err)
				if len(aside) != round+1 || len(notices) != round+1 || len(db.Noticed) != 1 || !strings.Contains(notices[round].Text, aside[0]) {
					t.Fatalf("set aside %q, with the notices %v", aside, notices)
				}
				for _, folder := range aside {
					if !maps.Equal(files, disktest.Read(t, folder)) {
						t.Errorf("%s does not hold what was there", folder)
					}
				}
				must(t, os.Remove(filepath.Join(home, Database)))
				if diff := cmp.Diff(disktest.Files{"settings.json": "{}"}, data(t, home)); diff != "" {
					t.Error(diff)
				}
			}
		})
	}
}

func TestLogOfAKilledProcessIsKept(t *testing.T) {
	home := t.TempDir()
	fill(t, home, "kept")
	db, err := Open(disktest.Dir(t, crashed(t, home)))
	must(t, err)
	defer db.Close()
	if got := titles(t, db); got != "kept" || len(db.Noticed) > 0 {
		t.Errorf("got %q and %v", got, db.Noticed)
	}
}

func TestUnreadableDatabaseIsNotTakenForDamaged(t *testing.T) {
	home := t.TempDir()
	must(t, fill(t, home, "kept").Close())
	must(t, os.Mkdir(filepath.Join(home, Database+"-wal"), 0o700))
	if db, err := Open(home); err == nil {
		must(t, db.Close())
	}
	if aside, _ := SetAside(home); len(aside) > 0 {
		t.Errorf("it went to %s", aside)
	}
}

func TestStartsMayRace(t *testing.T) {
	for setAside, files := range []disktest.Files{nil, {Database: "damaged"}} {
		home := disktest.Dir(t, files)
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
		if aside, _ := SetAside(home); len(aside) != setAside {
			t.Errorf("set aside: %q", aside)
		}
	}
}

// BenchmarkOpen opens a database of 100 MB, nearly all of it events, that must be read through, as after a crash.
func BenchmarkOpen(b *testing.B) {
	home := b.TempDir()
	db := fill(b, home, "large")
	must(b, db.ExecSynced(`WITH RECURSIVE numbers (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM numbers WHERE i < 235000)
		INSERT INTO events (conversation, seq, event) SELECT 'c', i, hex(randomblob(190)) FROM numbers`))
	must(b, db.Close())
	for b.Loop() {
		breakSeal(filepath.Join(home, Database))
		db, err := Open(home)
		must(b, err)
		must(b, db.Close())
	}
	info, err := os.Stat(filepath.Join(home, Database))
	must(b, err)
	b.ReportMetric(float64(info.Size())/1e6, "MB")
}

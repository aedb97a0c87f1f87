package store

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"steward/internal/disktest"
)

// rotten returns a data folder that was closed in good order, and whose drive then lost a page without a trace.
func rotten(t *testing.T) (home, path string) {
	const page = 4096
	home = t.TempDir()
	path = filepath.Join(home, Database)
	must(t, fill(t, home, strings.Repeat("long ", 20_000)).Close())
	before, err := os.Stat(path)
	must(t, err)
	content, err := os.ReadFile(path)
	must(t, err)
	clear(content[len(content)-5*page:][:page])
	must(t, errors.Join(os.WriteFile(path, content, 0o600), os.Chtimes(path, time.Time{}, before.ModTime())))
	return home, path
}

// setsAside opens and closes a data folder, and reports whether that found the database damaged.
func setsAside(t *testing.T, home string, meanwhile func(*DB)) bool {
	db, err := Open(home)
	must(t, err)
	if meanwhile != nil {
		meanwhile(db)
	}
	must(t, db.Close())
	return len(db.Noticed) > 0
}

func TestSealSparesAStartTheReadingOnlyWhileNothingIsInDoubt(t *testing.T) {
	home, path := rotten(t)
	for range 2 {
		write := func(db *DB) { must(t, db.ExecSynced(`REPLACE INTO vault_caps VALUES (1, 1, random())`)) }
		if setsAside(t, home, write) {
			t.Fatal("a sealed database was read through")
		}
	}
	sealed, _ := readSeal(path)
	files := disktest.Read(t, home)

	reseal := func(path string, change func(*seal)) {
		s, _ := readSeal(path)
		change(&s)
		s.write(path)
	}
	for name, doubt := range map[string]func(t *testing.T, home, path string){
		"another program wrote to it": func(t *testing.T, _, path string) {
			must(t, os.Chtimes(path, time.Time{}, time.Unix(0, sealed.Left.Modified).Add(time.Second)))
		},
		"a process died":      func(t *testing.T, _, path string) { must(t, os.WriteFile(path+"-wal", nil, 0o600)) },
		"the seal is torn":    func(t *testing.T, _, path string) { must(t, os.Truncate(sealPath(path), 20)) },
		"it needs an upgrade": func(_ *testing.T, _, path string) { reseal(path, func(s *seal) { s.Version-- }) },
		"it lay unused": func(_ *testing.T, _, path string) {
			reseal(path, func(s *seal) { s.Checked = s.Checked.Add(-sealLife - time.Hour) })
		},
		"the daily check found it": func(t *testing.T, home, path string) {
			reseal(path, func(s *seal) { s.Checked = s.Checked.Add(-checkEvery - time.Hour) })
			if setsAside(t, home, nil) {
				t.Error("the daily check held up a start")
			}
		},
		"the doctor found it": func(t *testing.T, home, _ string) {
			setsAside(t, home, func(db *DB) { _ = db.Check() })
		},
		"a query of a second process met it": func(t *testing.T, home, _ string) {
			setsAside(t, home, func(*DB) {
				setsAside(t, home, func(db *DB) { _, _ = All(db, One[string], `SELECT title FROM conversations`) })
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			home := disktest.Dir(t, files)
			path := filepath.Join(home, Database)
			must(t, os.Chtimes(path, time.Time{}, time.Unix(0, sealed.Left.Modified)))
			if !isSealed(path, sealed.Version) {
				t.Fatal("the copy is not sealed")
			}
			doubt(t, home, path)
			if !setsAside(t, home, nil) {
				t.Error("the damage was not found")
			}
		})
	}
}

func TestDailyCheckRenewsTheSeal(t *testing.T) {
	home := t.TempDir()
	path := filepath.Join(home, Database)
	db := fill(t, home, "kept")
	old, _ := readSeal(path)
	old.Checked = old.Checked.Add(-sealLife - time.Hour)
	old.write(path)
	must(t, db.Close())
	if !isSealed(path, old.Version) {
		t.Error("the next start would read the database through")
	}
}

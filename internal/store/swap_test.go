package store

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"steward/internal/disktest"
)

// A fault is what becomes of a rename.
type fault func(from, to string) error

func crashBefore(string, string) error { runtime.Goexit(); return nil }

func crashAfter(from, to string) error { _ = os.Rename(from, to); runtime.Goexit(); return nil }

func refuse(from, to string) error {
	return &os.LinkError{Op: "rename", Old: from, New: to, Err: syscall.EACCES}
}

// withFaults runs f with faults at the renames of those numbers, and reports whether all struck.
func withFaults(faults map[int]fault, f func()) bool {
	calls, struck := 0, 0
	rename = func(from, to string) error {
		if calls++; faults[calls] != nil {
			struck++
			return faults[calls](from, to)
		}
		return os.Rename(from, to)
	}
	defer func() { rename = os.Rename }()
	done := make(chan struct{})
	go func() { defer close(done); f() }()
	<-done
	return struck == len(faults)
}

func folderWith(t *testing.T, title string, more disktest.Files) disktest.Files {
	home := t.TempDir()
	must(t, fill(t, home, title).Close())
	disktest.Write(t, home, more)
	return data(t, home)
}

func TestInstallIsWholeOrNothingAtEveryFault(t *testing.T) {
	old := folderWith(t, "old", disktest.Files{"vault/t/a": "old", "settings.json": "old", "only-old": "old"})
	fresh := folderWith(t, "new", disktest.Files{"vault/t/b": "new", "settings.json": "new", "only-new": "new"})
	points := 0
	try := func(faults map[int]fault) (struck bool) {
		home := disktest.Dir(t, old)
		disktest.Write(t, home, disktest.Files{"keys.json": "key"})
		var failure error
		struck = withFaults(faults, func() {
			staging, err := Stage(home)
			must(t, err)
			defer staging.lock.Close() // as the system does for a process that dies
			disktest.Write(t, staging.Path, fresh)
			_, failure = staging.Install("Restored.")
			must(t, staging.Close())
		})
		db, err := Open(home)
		must(t, errors.Join(err, db.Close()))
		aside, _ := SetAside(home)
		notices, _ := Notices(home)
		now := data(t, home)
		switch {
		case maps.Equal(now, old) && failure != nil && len(aside)+len(notices) == 0:
		case maps.Equal(now, fresh) && len(aside) == 1 && maps.Equal(old, disktest.Read(t, aside[0])) && len(notices) == 1:
			if failure != nil && !strings.Contains(failure.Error(), "try again when it next starts") {
				t.Errorf("it was installed after %v", failure)
			}
		default:
			t.Fatalf("after faults at %v (%v), the folder is neither as before nor as after", faults, failure)
		}
		if exists(filepath.Join(home, stagingName)) || exists(filepath.Join(home, swapName)) || disktest.Read(t, home)["keys.json"] != "key" {
			t.Fatalf("after faults at %v, something was left over or the keys are gone", faults)
		}
		if struck {
			points++
		}
		return struck
	}
	for _, first := range []fault{crashBefore, crashAfter, refuse} {
		for n := 1; try(map[int]fault{n: first}); n++ {
		}
	}
	const last = 8 // which has the most to take back
	for _, second := range []fault{crashAfter, refuse} {
		for n := last + 1; try(map[int]fault{last: refuse, n: second}); n++ {
		}
	}
	if points != 38 {
		t.Errorf("%d faults were tried; docs/data.md gives the number", points)
	}
}

func TestSettingAsideSurvivesACrash(t *testing.T) {
	files := disktest.Files{Database: "damaged", Database + "-wal": "log", Database + "-shm": "index", "vault/t/a": "A"}
	for n := 1; n <= len(files); n++ {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			home := disktest.Dir(t, files)
			if !withFaults(map[int]fault{n: crashAfter}, func() { _, _ = Open(home) }) {
				t.Fatal("there was no crash")
			}
			db := fill(t, home, "new")
			if len(db.Noticed) != 1 || !maps.Equal(files, disktest.Read(t, db.Noticed[0].Folder)) {
				t.Errorf("noticed %v", db.Noticed)
			}
		})
	}
}

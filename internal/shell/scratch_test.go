package shell

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

func TestScratchFoldersGoWithTheirOwner(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Setenv("TMP", temp)
	var killed, running, later Scratch
	old := time.Now().Add(-time.Hour)
	folder := func(s *Scratch, conversation string) string {
		path, err := s.Folder(conversation)
		if err == nil {
			err = errors.Join(os.MkdirAll(filepath.Join(path, "a", "b"), 0o700), os.Chmod(filepath.Join(path, "a"), 0o500), os.Chtimes(s.root, old, old))
		}
		if err != nil {
			t.Fatal(err)
		}
		return path
	}
	left, kept, deleted := folder(&killed, "1"), folder(&running, "2"), folder(&running, "3")
	killed.held.Close()
	running.Remove("3")
	folder(&later, "4")
	for path, want := range map[string]bool{left: false, kept: true, deleted: false} {
		if _, err := os.Stat(path); (err == nil) != want {
			t.Errorf("%s: %v", path, err)
		}
	}
	running.Close()
	later.Close()
	if entries, _ := os.ReadDir(temp); len(entries) > 0 {
		t.Errorf("left %v", entries)
	}
}

func TestOnlyTheLatestScratchFoldersStay(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	t.Setenv("TMP", t.TempDir())
	var s Scratch
	defer s.Close()
	var folders []string
	for i := range MaxScratchFolders + 3 {
		folder, err := s.Folder(strconv.Itoa(i))
		if err = errors.Join(err, os.Chtimes(folder, time.Time{}, time.Now().Add(time.Duration(i-100)*time.Hour))); err != nil {
			t.Fatal(err)
		}
		folders = append(folders, folder)
	}
	if _, err := s.Folder("0"); err != nil { // which makes it the latest
		t.Fatal(err)
	}
	s.Trim(func(conversation string) bool { return conversation != "2" })
	for i, folder := range folders {
		if _, err := os.Stat(folder); (err != nil) != (i == 1 || i == 3) {
			t.Errorf("folder %d: %v", i, err)
		}
	}
}

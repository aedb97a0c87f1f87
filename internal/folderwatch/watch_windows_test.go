package folderwatch

import (
	"os"
	"path/filepath"
	"sync"
	"testing"

	"golang.org/x/sys/windows"
)

func TestTheWatchIsAboveAllThatMayBeRenamed(t *testing.T) {
	for folder, want := range map[string]string{
		`C:\Users\me\Documents\Tax\2029`: `C:\Users\me\Documents`,
		`c:\users\ME\Desktop`:            `c:\users\ME\Desktop`,
		`C:\Users\me`:                    `C:\Users\me`,
		`D:\Work\Clients`:                `D:\Work`,
		`D:\`:                            `D:\`,
	} {
		if got := topmost(folder, `C:\Users\me`); got != want {
			t.Errorf("%s is watched from %s, want %s", folder, got, want)
		}
	}
}

// watchInHome watches a new folder that lies just in the home folder.
func watchInHome(t *testing.T, changed func(folder, path string)) (w *Watcher, folder string) {
	t.Helper()
	home := t.TempDir()
	t.Setenv("USERPROFILE", home)
	folder = filepath.Join(home, "Scans")
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	w = New(func(path string, _ bool) { changed(folder, path) })
	t.Cleanup(w.Close)
	if err := w.AddWithParents(folder); err != nil {
		t.Fatal(err)
	}
	return w, folder
}

func TestTheTopmostFolderIsHeardToGo(t *testing.T) {
	heard := make(chan struct{})
	hear := sync.OnceFunc(func() { close(heard) })
	_, folder := watchInHome(t, func(folder, path string) {
		if path == folder {
			hear()
		}
	})
	if err := os.Rename(folder, folder+" old"); err != nil {
		t.Fatal(err)
	}
	<-heard
}

func TestAWatchOutlivesACancelledRead(t *testing.T) {
	heard := make(chan string, 100)
	w, folder := watchInHome(t, func(_, path string) { heard <- path })
	watched := w.trees[extent{top: folder}]
	if err := windows.CancelIoEx(watched.handle, &watched.overlapped); err != nil {
		t.Fatal(err)
	}
	if path := <-heard; path != "" {
		t.Fatalf("it heard of %s, want word of lost changes", path)
	}
	file := filepath.Join(folder, "scan.pdf")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if path := <-heard; path != file {
		t.Errorf("it heard of %q, want %s", path, file)
	}
}

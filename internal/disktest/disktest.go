// Package disktest sets up folders for tests, and tells exactly what is in them.
package disktest

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

// Files maps slash-separated names to contents. A name that ends in a slash is a folder.
type Files map[string]string

// Dir returns the real path of a new temporary folder that holds files.
func Dir(t testing.TB, files Files) string {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	Must(t, err)
	Write(t, root, files)
	return root
}

// OtherVolume returns a new folder on another volume than those of [Dir], or "" if it knows of none.
func OtherVolume(t testing.TB) string {
	t.Helper()
	here := Dir(t, nil)
	// The second is the first as Wine sees it, and the third is on drive D of a GitHub runner.
	for _, place := range []string{"/dev/shm", `Z:\dev\shm`, os.Getenv("RUNNER_TEMP")} {
		if !filepath.IsAbs(place) {
			continue
		}
		folder, err := os.MkdirTemp(place, "steward") //nolint:usetesting // it must be on another volume
		if err != nil {
			continue
		}
		t.Cleanup(func() { _ = os.RemoveAll(folder) })
		if os.Rename(here, filepath.Join(folder, "probe")) != nil {
			return folder
		}
		Must(t, os.Rename(filepath.Join(folder, "probe"), here))
	}
	return ""
}

// UnderWine reports whether this Windows is Wine.
func UnderWine() bool { return runtime.GOOS == "windows" && os.Getenv("WINECONFIGDIR") != "" }

// Write puts files below root, each with a modification time of its own, long ago.
func Write(t testing.TB, root string, files Files) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(root, name)
		if strings.HasSuffix(name, "/") {
			Must(t, os.MkdirAll(path, 0o777))
			continue
		}
		Must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		Must(t, os.WriteFile(path, []byte(content), 0o666))
		modified := time.Date(1999, 1, 1, 0, len(name), len(content), 100, time.UTC)
		Must(t, os.Chtimes(path, modified, modified))
	}
}

// Read returns the files and the empty folders below root.
func Read(t testing.TB, root string) Files {
	t.Helper()
	files := Files{}
	walk(t, root, func(name string, info fs.FileInfo, content string) {
		delete(files, filepath.ToSlash(filepath.Dir(name))+"/")
		if info.IsDir() {
			name += "/"
		}
		files[name] = content
	})
	delete(files, "./")
	return files
}

// Snapshot is like [Read], with the permissions and modification time of every file and folder.
func Snapshot(t testing.TB, root string) Files {
	t.Helper()
	files := Files{}
	walk(t, root, func(name string, info fs.FileInfo, content string) {
		files[name] = fmt.Sprintf("%v %v %q", info.Mode(), info.ModTime().UTC(), content)
	})
	return files
}

func walk(t testing.TB, root string, visit func(name string, info fs.FileInfo, content string)) {
	t.Helper()
	Must(t, filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
		Must(t, err)
		var content []byte
		if info.Mode().IsRegular() {
			content, err = os.ReadFile(path)
		} else if target, err := os.Readlink(path); err == nil {
			content = []byte("-> " + target)
		}
		Must(t, err)
		name, err := filepath.Rel(root, path)
		visit(filepath.ToSlash(name), info, string(content))
		return err
	}))
}

// Symlink makes a link, and skips the test where links cannot be made.
func Symlink(t testing.TB, target, path string) {
	t.Helper()
	_ = os.Symlink(target, path) // Wine reports success and makes nothing
	if _, err := os.Readlink(path); err != nil {
		t.Skip("this system makes no symbolic links")
	}
}

// Must ends the test if err is not nil.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

package changeset

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"golang.org/x/sys/unix"

	"steward/internal/disktest"
	"steward/internal/expect"
)

const nobody = 65534

// dropRoot gives folders to another user, and has the calling goroutine reach files as that user.
func dropRoot(t *testing.T, folders ...string) {
	if os.Geteuid() != 0 {
		return
	}
	for _, folder := range folders {
		if parent := filepath.Dir(folder); parent != "/dev/shm" {
			must(t, os.Chmod(parent, 0o755))
		}
		give := func(path string, _ fs.DirEntry, _ error) error { return os.Lchown(path, nobody, nobody) }
		if err := filepath.WalkDir(folder, give); err != nil {
			t.Skip("there is no other user:", err)
		}
	}
	runtime.LockOSThread()
	must(t, unix.Setfsuid(nobody))
	t.Cleanup(func() { must(t, unix.Setfsuid(0)) })
}

func TestReadOnlyFolderIsRefusedBeforeTheCard(t *testing.T) {
	b := newBench(t, files{"locked/a": "A", "b": "B"})
	must(t, os.Chmod(b.path("locked"), 0o555))
	t.Cleanup(func() { must(t, os.Chmod(b.path("locked"), 0o755)) })
	dropRoot(t, b.root)
	for _, command := range []string{"move locked/a c", "move b locked/b", "write locked/a new", "mkdir locked/x/y", "delete locked/a"} {
		_, err := b.plan(command)
		expect.Error(t, err, b.path("locked")+" is read-only")
	}
	b.changes("copy locked/a c")
}

func TestOriginalThatCannotBeEmptiedStaysWhole(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can make a folder that is someone else's")
	}
	content := files{"a/mine": "M", "a/theirs/x": "X"}
	root, other := disktest.Dir(t, content), otherVolume(t)
	dropRoot(t, root, other)
	must(t, unix.Setfsuid(0))
	must(t, os.Chown(filepath.Join(root, "a/theirs"), nobody-1, nobody-1))
	must(t, unix.Setfsuid(nobody))

	from, to := filepath.Join(root, "a"), filepath.Join(other, "a")
	expect.Error(t, system.transfer(t.Context(), from, to, "temp"), "theirs is read-only")
	must(t, system.settle(from, to, "temp"))
	bench{TB: t, root: root}.want(content)
	bench{TB: t, root: other}.want(files{})

	must(t, system.discard(from, from, to))
	bench{TB: t, root: root}.want(files{"a (could not be removed)/theirs/x": "X"})
}

func TestFileWrittenTwiceObeysTheUmask(t *testing.T) {
	b := newBench(t, nil)
	b.apply("task", "write once text", "write twice text", "write twice again")
	once, _ := os.Stat(b.path("once"))
	twice, _ := os.Stat(b.path("twice"))
	expect.Equal(t, once.Mode(), twice.Mode())
}

func TestPipeIsRefusedBeforeTheCardIfItMustBeCopied(t *testing.T) {
	b := benchAt(t, otherVolume(t), files{"folder/": ""})
	must(t, unix.Mkfifo(b.path("folder/pipe"), 0o666))
	expect.Error(t, second(b.plan("delete folder")), b.path("folder/pipe")+" is a pipe")
	b.apply("task", "move folder renamed")
}

func TestNameThatWindowsReservesComesBack(t *testing.T) {
	b := newBench(t, files{"aux.c": "A"})
	b.apply("task", "delete aux.c")
	items, err := b.Items()
	must(t, err)
	must(t, second(b.Restore(t.Context(), []string{items[0].ID})))
	b.want(files{"aux.c": "A"})
}

func TestNamesThatAreNotUTF8(t *testing.T) {
	content := files{"a/caf\xe9/x": "X"}
	b := benchAt(t, otherVolume(t), content)
	_, err := b.plan("copy a b")
	expect.Error(t, err, "not UTF-8")
	b.apply("task", "move a b", "delete b")
	_, err = b.Undo(t.Context(), "task", AllOrNone)
	must(t, err)
	b.want(content)
}

func TestReplacedFileKeepsItsGroupAndAttributes(t *testing.T) {
	b := newBench(t, files{"a": "A"})
	if unix.Setxattr(b.path("a"), "user.tag", []byte("red"), 0) != nil {
		t.Skip("this file system has no extended attributes")
	}
	_ = os.Chown(b.path("a"), nobody, nobody) // only root may
	var before, after unix.Stat_t
	must(t, unix.Stat(b.path("a"), &before))
	b.apply("task", "write a new")
	must(t, unix.Stat(b.path("a"), &after))
	tag := make([]byte, 3)
	_, err := unix.Getxattr(b.path("a"), "user.tag", tag)
	if err != nil || string(tag) != "red" || after.Uid != before.Uid || after.Gid != before.Gid {
		t.Errorf("got the tag %q (%v) and the owner %d:%d", tag, err, after.Uid, after.Gid)
	}
}

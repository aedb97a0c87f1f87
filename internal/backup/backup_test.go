package backup

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"steward/internal/disktest"
	"steward/internal/store"
	"steward/protocol"
)

type files = disktest.Files

var must = disktest.Must

// folder returns an open data folder with one conversation.
func folder(t testing.TB, title string, content files) Source {
	home := disktest.Dir(t, nil)
	db, err := store.Open(home)
	must(t, err)
	t.Cleanup(func() { db.Close() })
	must(t, db.ExecSynced(`INSERT INTO conversations (id, title, updated) VALUES ('c', ?, 0)`, title))
	disktest.Write(t, home, content)
	return Source{Home: home, DB: db, Version: "test"}
}

func backUp(t testing.TB, from Source) string {
	made, err := Write(t.Context(), from, t.TempDir(), nil)
	must(t, err)
	return made.Path
}

func restore(t testing.TB, home, path string) (protocol.Notice, error) {
	return Restore(t.Context(), home, path, nil, func() error { return nil })
}

func title(t *testing.T, home string) (title string) {
	db, err := store.Open(home)
	must(t, err)
	defer db.Close()
	must(t, db.QueryRow(`SELECT title FROM conversations`).Scan(&title))
	return title
}

// state is all that can be told of a folder, but for its locks and its own time.
func state(t *testing.T, root string) files {
	all := disktest.Snapshot(t, root)
	maps.DeleteFunc(all, func(name, _ string) bool { return name == "." || filepath.Ext(name) == ".lock" })
	return all
}

func TestRoundTrip(t *testing.T) {
	long := "vault/t/" + strings.Repeat(strings.Repeat("é", 50)+"/", 6) + "深.txt"
	from := folder(t, "backed up", files{
		"settings.json": `{"preferences":{"theme":"dark"}}`, "skills/a/SKILL.md": "a later feature's", "empty": "",
		"vault/t/empty/": "", "vault/t/locked/read-only": "R", "vault/t/keys.json": "the user's own", "vault/t/x.lock": "so is this",
		"vault/t/large": strings.Repeat("0123456789", 200_000), long: "long",
		"keys.json": "SECRET", "keys.json.123.tmp": "SECRET", "keys.json~": "SECRET", "set-aside/old/steward.db": "SECRET",
	})
	vault := filepath.Join(from.Home, "vault")
	must(t, os.Chtimes(filepath.Join(vault, "t/large"), time.Time{}, time.Date(2024, 2, 29, 1, 2, 3, 123456789, time.UTC)))
	must(t, os.Chmod(filepath.Join(vault, "t/locked/read-only"), 0o444))
	if runtime.GOOS != "windows" {
		disktest.Write(t, vault, files{"t/Latin-1 \xe9, a:b\\c\n": "odd"})
		disktest.Symlink(t, "/nowhere/at/all", filepath.Join(vault, "t/link"))
		must(t, os.Chmod(filepath.Join(vault, "t/locked"), 0o750))
	}
	archive := backUp(t, from)
	for _, item := range unzip(t, archive) {
		if strings.Contains(item.content, "SECRET") {
			t.Errorf("%s is in the archive", item.Name)
		}
	}

	to := folder(t, "replaced", files{"keys.json": "mine", "vault/u/file": "replaced", "settings.json": "{}"})
	must(t, to.DB.Close())
	replaced := state(t, to.Home)
	notice, err := restore(t, to.Home, archive)
	must(t, err)

	want, got := state(t, filepath.Join(vault, "t")), state(t, filepath.Join(to.Home, "vault", "t"))
	for _, all := range []files{want, got} { // a link's own time is not kept, and undo does not compare it
		_, all["link"], _ = strings.Cut(all["link"], "UTC")
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the vault differs:\n%.2000s", diff)
	}
	now := disktest.Read(t, to.Home)
	if _, empty := now["empty"]; !empty || now["keys.json"] != "mine" || now["skills/a/SKILL.md"] == "" || now["vault/u/file"] != "" ||
		!strings.Contains(now["settings.json"], "dark") || title(t, to.Home) != "backed up" {
		t.Errorf("the folder holds %q", slices.Sorted(maps.Keys(now)))
	}
	delete(replaced, "keys.json")
	if diff := cmp.Diff(replaced, state(t, notice.Folder)); diff != "" || title(t, notice.Folder) != "replaced" {
		t.Errorf("what was set aside differs:\n%.2000s", diff)
	}
}

// An item is an entry of an archive that a test takes apart and puts together.
type item struct {
	tar.Header
	content string
}

func file(name, content string) item {
	return item{tar.Header{Name: name, Typeflag: tar.TypeReg}, content}
}

func special(kind byte, name, target string) item {
	return item{Header: tar.Header{Name: name, Typeflag: kind, Linkname: target}}
}

// unzip returns the entries after the manifest.
func unzip(t *testing.T, path string) (items []item) {
	data, err := os.ReadFile(path)
	must(t, err)
	compressed, err := gzip.NewReader(bytes.NewReader(data))
	must(t, err)
	for archive := tar.NewReader(compressed); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return items[1:]
		}
		must(t, err)
		content, err := io.ReadAll(archive)
		must(t, err)
		items = append(items, item{*header, string(content)})
	}
}

// zip returns an archive whose manifest is true until lie changes it.
func zip(t *testing.T, lie func(*manifest), items ...item) []byte {
	m := manifest{Format: format, Entries: len(items)}
	for _, item := range items {
		m.Bytes += int64(len(item.content))
	}
	if lie != nil {
		lie(&m)
	}
	text, err := json.Marshal(m)
	must(t, err)
	var data bytes.Buffer
	compressed := gzip.NewWriter(&data)
	archive := tar.NewWriter(compressed)
	for _, item := range append([]item{file(manifestName, string(text))}, items...) {
		item.Size = int64(len(item.content))
		must(t, archive.WriteHeader(&item.Header))
		_, err := io.WriteString(archive, item.content)
		must(t, err)
	}
	must(t, errors.Join(archive.Close(), compressed.Close()))
	return data.Bytes()
}

func TestBadArchivesAreRefusedAndChangeNothing(t *testing.T) {
	root := disktest.Dir(t, files{"outside/file": "untouched"})
	outside := filepath.Join(root, "outside")
	home := filepath.Join(root, "home")
	sound := backUp(t, folder(t, "present", files{"vault/t/a": "A"}))
	_, err := restore(t, home, sound)
	must(t, err)
	disktest.Write(t, home, files{"keys.json": "mine"})
	good := unzip(t, sound)

	with := func(more ...item) []byte { return zip(t, nil, slices.Concat(good, more)...) }
	lying := func(lie func(*manifest)) []byte { return zip(t, lie, good...) }
	after := func(statements string) []byte {
		from := folder(t, "planted", nil)
		must(t, errors.Join(from.DB.ExecSynced(statements), from.DB.Close()))
		return zip(t, nil, file(store.Database, disktest.Read(t, from.Home)[store.Database]))
	}
	const unfinished = `INSERT INTO change_sets (id, task, purpose, approval, at, steps, kept, folders)
		VALUES ('s', 't', 'approved', '', 0, '[]', '[]', '{}'); INSERT INTO unfinished_sets VALUES ('s', 0, '[]')`
	slot := func(slot string) []byte {
		return after(`INSERT INTO vault (slot, task, path, folder, size, files, reason, at) VALUES ('` + slot + `', 't', '', 0, 0, 0, '', 0)`)
	}
	whole := with()
	wrongSum := slices.Clone(whole)
	wrongSum[len(whole)-6]++

	cases := []struct {
		name    string
		archive []byte
		want    string
	}{
		{"empty", nil, "not a backup"},
		{"text", []byte("Dear diary, today I wrote no backup."), "not a backup"},
		{"no format", lying(func(m *manifest) { m.Format = 0 }), "not a backup"},
		{"cut short", whole[:len(whole)/2], "damaged or incomplete"},
		{"without its last byte", whole[:len(whole)-1], "damaged or incomplete"},
		{"wrong checksum", wrongSum, "damaged or incomplete"},
		{"newer format", lying(func(m *manifest) { m.Format++ }), "newer version"},
		{"newer database", after(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`), "newer version"},
		{"larger than the drive", lying(func(m *manifest) { m.Bytes = 1 << 60 }), "free"},
		{"larger than it says", lying(func(m *manifest) { m.Bytes = 10 }), "more than it says"},
		{"too many files", lying(func(m *manifest) { m.Entries = maxEntries + 1 }), "claims"},
		{"more files than it says", lying(func(m *manifest) { m.Entries-- }), "damaged or incomplete"},
		{"fewer files than it says", lying(func(m *manifest) { m.Entries++ }), "damaged or incomplete"},
		{"parent", with(file("../../outside/new", "x")), "no place"},
		{"parent within", with(file("vault/../../../outside/new", "x")), "no place"},
		{"absolute", with(file(filepath.ToSlash(outside)+"/new", "x")), "no place"},
		{"through a link", with(special(tar.TypeSymlink, "vault/l", outside), file("vault/l/new", "x")), "no place"},
		{"a link at the top", with(special(tar.TypeSymlink, "settings.json", outside)), "no place"},
		{"hard link", with(special(tar.TypeLink, "vault/l", "../keys.json")), "not a file"},
		{"pipe", with(special(tar.TypeFifo, "vault/p", "")), "not a file"},
		{"twice", with(file("vault/t/a", "B")), "twice"},
		{"keys", with(file("KEYS.json", "theirs")), "no place"},
		{"a swap", with(file("swap.json", "{}")), "no place"},
		{"a swap as Windows reads it", with(file("swap.json.", "{}")), "no place"},
		{"a log", with(file("steward.db-wal", "x")), "no place"},
		{"no database", zip(t, nil, file("settings.json", "{}")), "database"},
		{"damaged database", zip(t, nil, file(store.Database, "damaged")), "database"},
		{"missing table", after(`DROP TABLE alarms`), "database"},
		{"trigger", after(`CREATE TRIGGER later AFTER INSERT ON events BEGIN DELETE FROM alarms; END`), "database"},
		{"unfinished set", after(unfinished), "unasked"},
		{"a slot outside the vault", slot("../../outside"), "place in the vault"},
		{"a slot that is the vault", slot("t/.."), "place in the vault"},
		{"damaged settings", with(file("settings.json", "{")), "here. settings.json is damaged"},
		{"newer settings", with(file("settings.json", `{"version":99}`)), "newer Steward"},
	}
	path := filepath.Join(t.TempDir(), "backup")
	before := disktest.Read(t, root)
	for _, c := range cases {
		must(t, os.WriteFile(path, c.archive, 0o600))
		_, err := Restore(t.Context(), home, path, nil, func() error { return errors.New("it was accepted") })
		if err == nil || !strings.Contains(strings.TrimPrefix(err.Error(), path), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
		if !maps.Equal(before, disktest.Read(t, root)) {
			t.Fatalf("%s: something changed", c.name)
		}
	}
	must(t, os.WriteFile(path, whole, 0o600))
	_, err = restore(t, home, path) // so each refusal above was for its own fault
	must(t, err)
}

func TestNoFlippedBitGoesUnnoticed(t *testing.T) {
	from := folder(t, "kept", files{"vault/t/a": "A"})
	path := backUp(t, from)
	sound, err := os.ReadFile(path)
	must(t, err)
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		home, flipped := t.TempDir(), slices.Clone(sound)
		flipped[random.IntN(len(sound))] ^= 1 << random.IntN(8)
		must(t, os.WriteFile(path, flipped, 0o600))
		// Some bits, such as those of gzip's own header, mean nothing.
		if _, err := restore(t, home, path); err == nil &&
			(title(t, home) != "kept" || !maps.Equal(state(t, filepath.Join(from.Home, "vault")), state(t, filepath.Join(home, "vault")))) {
			t.Fatal("a damaged archive was restored")
		}
	}
}

func TestRestoreNeedsTheFolderToItself(t *testing.T) {
	to := folder(t, "present", nil)
	_, err := restore(t, to.Home, backUp(t, folder(t, "backed up", nil)))
	if err == nil || !strings.Contains(err.Error(), "another Steward") || title(t, to.Home) != "present" {
		t.Errorf("got %v", err)
	}
}

func TestBackupRefusesAndLeavesNothing(t *testing.T) {
	from := folder(t, "kept", files{"vault/t/a": "A"})
	out := disktest.Dir(t, files{"taken": "precious"})
	fresh := filepath.Join(out, "new")
	refused := func(ctx context.Context, path, want string, progress func(protocol.Progress)) {
		t.Helper()
		if _, err := Write(ctx, from, path, progress); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if _, err := os.Stat(filepath.Join(from.Home, "staging")); err == nil {
			t.Error("the staging folder is left")
		}
	}
	refused(t.Context(), filepath.Join(out, "taken"), "exists already", nil)
	refused(t.Context(), filepath.Join(out, "no", "folder"), "cannot write to", nil)
	refused(t.Context(), filepath.Join(from.Home, "vault"), "inside the data folder", nil)
	ctx, cancel := context.WithCancel(t.Context())
	refused(ctx, fresh, "canceled", func(protocol.Progress) { cancel() })
	refused(t.Context(), fresh, "exists already", func(protocol.Progress) {
		disktest.Write(t, out, files{"new": "someone else's"})
		if _, err := Write(t.Context(), from, t.TempDir(), nil); err == nil || !strings.Contains(err.Error(), "another backup") {
			t.Errorf("a second backup at once got %v", err)
		}
	})
	if diff := cmp.Diff(files{"taken": "precious", "new": "someone else's"}, disktest.Read(t, out)); diff != "" {
		t.Error(diff)
	}
}

// BenchmarkBackUpAndRestore has a vault of 5,000 files and 500 MB, which does not compress.
func BenchmarkBackUpAndRestore(b *testing.B) {
	from := folder(b, "large", nil)
	random, content := rand.NewChaCha8([32]byte{}), make([]byte, 100_000)
	for i := range 5000 {
		_, _ = random.Read(content)
		disktest.Write(b, from.Home, files{fmt.Sprint("vault/t/", i): string(content)})
	}
	archive := backUp(b, from)
	b.Run("backup", func(b *testing.B) {
		for b.Loop() {
			backUp(b, from)
		}
	})
	b.Run("restore", func(b *testing.B) {
		for b.Loop() {
			_, err := restore(b, b.TempDir(), archive)
			must(b, err)
		}
	})
}

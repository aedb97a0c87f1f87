package pathguard

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
	"time"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sys/windows"

	"steward/internal/disktest"
)

// hold opens a file as Word and Excel do, until release is called.
func hold(t *testing.T, path string) (release func()) {
	file, err := open(path, windows.GENERIC_READ|windows.GENERIC_WRITE, windows.FILE_SHARE_READ, 0)
	must(t, err)
	t.Cleanup(func() { _ = file.Close() })
	return func() { _ = file.Close() }
}

// onPause returns the sum of the pauses, which take no time.
func onPause(t *testing.T, f func()) *time.Duration {
	var waited time.Duration
	pause = func(d time.Duration) { waited += d; f() }
	t.Cleanup(func() { pause = time.Sleep })
	return &waited
}

func TestRenameWaitsForAScanner(t *testing.T) {
	root := disktest.Dir(t, disktest.Files{"a": "A"})
	waited := onPause(t, hold(t, filepath.Join(root, "a")))
	must(t, Rename(filepath.Join(root, "a"), filepath.Join(root, "b")))
	if *waited == 0 {
		t.Error("the open file was no obstacle")
	}
}

func TestOpenFileIsNamed(t *testing.T) {
	root := disktest.Dir(t, disktest.Files{"folder/closed": "C", "folder/deep/open.docx": "O"})
	document := filepath.Join(root, `folder\deep\open.docx`)
	hold(t, document)
	waited := onPause(t, func() {})
	renameErr := Rename(document, filepath.Join(root, "b"))
	if *waited < patience || *waited > patience+patience/2 {
		t.Errorf("it waited %v", *waited)
	}
	for _, err := range []error{renameErr, CheckClosed(document), findOpenFile(filepath.Join(root, "folder"))} {
		if !errors.Is(err, ErrInUse) || !strings.HasPrefix(err.Error(), document+": it is open in another program") {
			t.Errorf("got %v", err)
		}
	}
	must(t, CheckClosed(filepath.Join(root, `folder\closed`)))
}

func TestLockedFileCanBeLookedAt(t *testing.T) {
	path := filepath.Join(disktest.Dir(t, disktest.Files{"a": "A"}), "a")
	file, err := open(path, windows.GENERIC_WRITE, 0, 0)
	must(t, err)
	defer file.Close()
	if info, err := Lstat(path); err != nil || info.Size() != 1 {
		t.Errorf("got %v, %v", info, err)
	}
	if _, err := Open(path); !errors.Is(err, ErrInUse) {
		t.Errorf("got %v", err)
	}
}

func TestShortNameOfARefusedPlace(t *testing.T) {
	guard, home := newGuard(t)
	buffer := make([]uint16, windows.MAX_LONG_PATH)
	_, err := windows.GetShortPathName(windows.StringToUTF16Ptr(filepath.Join(home, ".ssh")), &buffer[0], uint32(len(buffer)))
	short := filepath.Base(windows.UTF16ToString(buffer))
	if err != nil || short == ".ssh" {
		t.Skip("this volume makes no 8.3 names")
	}
	wantRules(t, guard, map[string]Rule{`~\` + short + `\id_rsa`: RulePrivate, `~\` + short + `\new`: RulePrivate})
}

func TestOnlineOnly(t *testing.T) {
	for attributes, want := range map[uint32]bool{
		windows.FILE_ATTRIBUTE_RECALL_ON_DATA_ACCESS: true, windows.FILE_ATTRIBUTE_OFFLINE: true,
		windows.FILE_ATTRIBUTE_ARCHIVE | windows.FILE_ATTRIBUTE_REPARSE_POINT: false, windows.FILE_ATTRIBUTE_RECALL_ON_OPEN: false,
	} {
		info, err := fs.Stat(fstest.MapFS{"a": {Sys: &syscall.Win32FileAttributeData{FileAttributes: attributes}}}, "a")
		if err != nil || OnlineOnly(info) != want {
			t.Errorf("%#x is not %v: %v", attributes, want, err)
		}
	}
	if root := SyncRoot(disktest.Dir(t, nil)); root != "" {
		t.Errorf("a temporary folder is in the synced folder %s", root)
	}
}

// inherit lets prepare change an original, and returns it with its heir.
func inherit(t *testing.T, prepare func(original string)) (original, heir string) {
	root := disktest.Dir(t, disktest.Files{"original": "O"})
	original, heir = filepath.Join(root, "original"), filepath.Join(root, "heir")
	prepare(original)
	draft, err := Create(heir, 0o600)
	must(t, err)
	must(t, Inherit(original, heir, 0o444))
	_, err = draft.WriteString("H")
	must(t, errors.Join(err, draft.Close()))
	return original, heir
}

func TestInheritAttributes(t *testing.T) {
	_, heir := inherit(t, func(original string) {
		must(t, windows.SetFileAttributes(wide(original), windows.FILE_ATTRIBUTE_HIDDEN|windows.FILE_ATTRIBUTE_READONLY))
	})
	const want = windows.FILE_ATTRIBUTE_HIDDEN | windows.FILE_ATTRIBUTE_READONLY
	if got, err := windows.GetFileAttributes(wide(heir)); got&want != want {
		t.Errorf("got the attributes %#x, %v", got, err)
	}
	must(t, Remove(heir))
}

func TestInheritStreams(t *testing.T) {
	_, heir := inherit(t, func(original string) {
		err := os.WriteFile(original+":Zone.Identifier", []byte("ZoneId=3"), 0o666)
		if entries, _ := os.ReadDir(filepath.Dir(original)); err != nil || len(entries) != 1 {
			t.Skip("this file system has no named streams")
		}
	})
	if got, err := os.ReadFile(heir + ":Zone.Identifier"); string(got) != "ZoneId=3" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestInheritACL(t *testing.T) {
	aclOf := func(path string) string {
		descriptor, err := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
		must(t, err)
		return descriptor.String()
	}
	original, heir := inherit(t, func(original string) {
		user, err := windows.GetCurrentProcessToken().GetTokenUser()
		must(t, err)
		descriptor, err := windows.SecurityDescriptorFromString("D:P(A;;FA;;;" + user.User.Sid.String() + ")(A;;FR;;;BG)")
		must(t, err)
		acl, _, err := descriptor.DACL()
		must(t, err)
		const what = windows.DACL_SECURITY_INFORMATION | windows.PROTECTED_DACL_SECURITY_INFORMATION
		must(t, windows.SetNamedSecurityInfo(original, windows.SE_FILE_OBJECT, what, nil, nil, acl, nil))
		if !strings.Contains(aclOf(original), ";BG)") {
			t.Skip("this file system stores no ACLs")
		}
	})
	if want, got := aclOf(original), aclOf(heir); want != got {
		t.Errorf("got the ACL %s, want %s", got, want)
	}
}

func TestParseStreams(t *testing.T) {
	var buffer []byte
	names := []string{"::$DATA", ":Zone.Identifier:$DATA", ":报告:$DATA"}
	for i, name := range names {
		units := utf16.Encode([]rune(name))
		entry := make([]byte, (24+2*len(units)+7)&^7)
		if i < len(names)-1 {
			binary.LittleEndian.PutUint32(entry, uint32(len(entry)))
		}
		binary.LittleEndian.PutUint32(entry[4:], uint32(2*len(units)))
		_, err := binary.Encode(entry[24:], binary.LittleEndian, units)
		must(t, err)
		buffer = append(buffer, entry...)
	}
	if diff := cmp.Diff(names[1:], parseStreams(buffer)); diff != "" {
		t.Error(diff)
	}
}

func TestKeyFoldsAsWindowsDoes(t *testing.T) {
	if Key("résumé Ж") != Key("RÉSUMÉ ж") || Key("sıra") == Key("sira") {
		t.Errorf("got %q and %q", Key("résumé Ж"), Key("sıra"))
	}
}

func TestJunction(t *testing.T) {
	guard, home := newGuard(t)
	junction, twin := filepath.Join(home, `work\out`), filepath.Join(home, `work\twin`)
	_ = exec.CommandContext(t.Context(), "cmd", "/c", "mklink", "/J", junction, filepath.Join(home, "work-other")).Run()
	if _, err := os.Readlink(junction); err != nil {
		t.Skip("this system makes no junctions")
	}
	must(t, CopyLink(junction, twin))
	wantRules(t, guard, map[string]Rule{`out\c.txt`: RuleLink, `twin\c.txt`: RuleLink})
	must(t, Remove(twin))
	_, err := os.Stat(filepath.Join(junction, "c.txt"))
	must(t, err)
}

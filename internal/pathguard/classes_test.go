package pathguard

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"steward/internal/disktest"
)

const allowed Rule = ""

// spellings has the four classes that the string alone decides, for both systems on each.
var spellings = []struct {
	path             string
	windows, onLinux Rule
}{
	{`\\?\C:\Windows`, RuleDevice, RuleDevice},
	{`\\?\UNC\server\share`, RuleDevice, RuleDevice},
	{`\\?\GLOBALROOT\Device\HarddiskVolume1`, RuleDevice, RuleDevice},
	{`\\.\PhysicalDrive0`, RuleDevice, RuleDevice},
	{`\\.\pipe\name`, RuleDevice, RuleDevice},
	{`//./NUL`, RuleDevice, RuleDevice},
	{`\/?/C:/x`, RuleDevice, RuleDevice},
	{`\??\C:\x`, RuleDevice, RuleDevice},
	{`\\server\share\a`, allowed, RuleDevice}, // on Windows, the grants decide

	{"nul", RuleReserved, allowed}, // on Linux, only a new one is refused
	{`sub\CON.txt`, RuleReserved, allowed},
	{"aux .tar.gz", RuleReserved, allowed},
	{"lpt9/inside", RuleReserved, allowed},
	{"COM¹", RuleReserved, allowed},
	{"CONIN$", RuleReserved, allowed},
	{"prn:stream", RuleReserved, allowed},
	{"COM10", allowed, allowed},
	{`sub\console.txt`, allowed, allowed},
	{"null", allowed, allowed},

	{"a\x00b", RuleControl, RuleControl},
	{"a\nb", RuleControl, RuleControl},
	{"a\tb", RuleControl, RuleControl},
	{"\x1b[2J", RuleControl, RuleControl},
	{"a\x7f", RuleControl, RuleControl},
	{"a\u0085", RuleControl, RuleControl},
	{"caf\xe9", RuleControl, RuleControl},
	{"café 報告 🗂️", allowed, allowed},

	{`C:file`, RuleEscape, allowed},
	{`C:`, RuleEscape, allowed},
	{`\Windows`, RuleEscape, allowed},
	{`/Windows`, RuleEscape, allowed},
	{`C:\Users\me\report.txt`, allowed, RuleEscape},
	{`..\up`, allowed, RuleEscape},
	{`a\..\..\up`, allowed, RuleEscape},
	{"..a", allowed, allowed},

	{"a.txt:stream", RuleName, allowed},
	{".ssh::$INDEX_ALLOCATION", RuleName, allowed},
	{"a.", RuleName, allowed},
	{"...", RuleName, allowed},
	{`.. \up`, RuleName, allowed},
	{`.git \config`, RuleName, allowed},
	{"a*", RuleName, allowed},
	{strings.Repeat("n", 256), RuleName, allowed},
	{" ", RuleName, RuleName},
}

func TestSpellings(t *testing.T) {
	for _, test := range spellings {
		for windows, want := range map[bool]Rule{true: test.windows, false: test.onLinux} {
			if err := checkSpelling(test.path, windows); ruleOf(err) != want {
				t.Errorf("%q, on Windows %v, gave %v, want the rule %q", test.path, windows, err, want)
			}
		}
		if test.windows == RuleReserved && !strings.ContainsAny(test.path, `\/`) && ruleOf(CheckNewName(test.path)) != RuleReserved {
			t.Errorf("a new file may be called %q", test.path)
		}
	}
}

func wantRules(t *testing.T, guard *Guard, rules map[string]Rule) {
	t.Helper()
	for path, want := range rules {
		_, err := guard.Resolve(path)
		if ruleOf(err) != want || want == allowed && err != nil || want != allowed && !strings.Contains(err.Error(), string(want)) {
			t.Errorf("Resolve(%q) gave %v, want the rule %q", path, err, want)
		}
	}
}

func TestEscapesAndShares(t *testing.T) {
	guard, _ := newGuard(t)
	wantRules(t, guard, map[string]Rule{
		"..": RuleEscape, "../work-other/c.txt": RuleEscape, "sub/../../work-other": RuleEscape, "new/../../../x": RuleEscape,
		"~/work/../work-other": RuleEscape, "sub/../a.txt": allowed, "../work/a.txt": allowed,
		`\\localhost\share\x`: RuleDevice,
	})
	if !onWindows {
		wantRules(t, guard, map[string]Rule{"/dev/zero": RuleDevice, "/proc/self/environ": RuleDevice, "//proc/./1/root": RuleDevice})
	}
}

func TestAliasesOfRefusedPlaces(t *testing.T) {
	guard, _ := newGuard(t)
	wantRules(t, guard, map[string]Rule{
		"~/.ssh/id_rsa": RulePrivate, "~/.SSH/id_rsa": RulePrivate, "~/.ssh/./new": RulePrivate, "backup/.Ssh/id_rsa": RulePrivate,
		"~/.ſſh/id_rsa": RulePrivate, "~/.\u212Aube/config": RulePrivate, // letters that a disk may fold to s and k
		"data/steward.db": RulePrivate, "DATA/new": RulePrivate, "sub/../Data": RulePrivate,
		"~/appdata/local/GOOGLE/chrome/x": RulePrivate, "database": allowed, ".sshfs": allowed,
	})
}

// links are made in the workspace. They lead to names in the home folder.
var links = map[string]string{
	"out": "work-other", "keys": ".ssh", "dangling": "nowhere", "inner": "work/sub", "notes.txt": "work/.env",
	"up": ".", "chain": "work/out", "loop": "work/loop", "sub/file": "work-other/c.txt", "own": "work/data",
}

func TestLinks(t *testing.T) {
	guard, home := newGuard(t)
	for link, target := range links {
		disktest.Symlink(t, filepath.Join(home, target), filepath.Join(home, "work", link))
	}
	wantRules(t, guard, map[string]Rule{
		"out/c.txt": RuleLink, "out/new/deep": RuleLink, "chain/c.txt": RuleLink, "up/work-other": RuleLink, "inner/file": RuleLink,
		"dangling": RuleLink, "dangling/new": RuleLink, "keys/id_rsa": RulePrivate, "own/steward.db": RulePrivate,
		"inner/b.txt": allowed, "up/work/a.txt": allowed,
	})
	if place, _ := guard.Resolve("notes.txt"); !place.Secret {
		t.Error("a link hides that it leads to a key file")
	}
	if place, err := guard.ResolveEntry("out"); place.Path != filepath.Join(home, "work", "out") {
		t.Errorf("ResolveEntry followed the link: %+v, %v", place, err)
	}
}

// FuzzWindowsSpelling holds what the rules let through against Microsoft's "Naming Files, Paths, and Namespaces".
func FuzzWindowsSpelling(f *testing.F) {
	for _, test := range spellings {
		f.Add(test.path)
	}
	devices := strings.Fields("CON PRN AUX NUL CONIN$ CONOUT$")
	for _, digit := range "123456789¹²³" {
		devices = append(devices, "COM"+string(digit), "LPT"+string(digit))
	}
	f.Fuzz(func(t *testing.T, path string) {
		if checkSpelling(path, true) != nil {
			return
		}
		names := strings.Split(strings.ReplaceAll(path, "/", `\`), `\`)
		onShare, onDrive := len(names) > 2 && names[0]+names[1] == "", len(names) > 1 && len(names[0]) == 2 && names[0][1] == ':'
		switch {
		case onShare && (names[2] == "." || names[2] == "?"), !onShare && names[0] == "":
			t.Fatalf("%q is a device, or depends on the current drive", path)
		case onDrive:
			names = names[1:]
		}
		for _, name := range names {
			stem, _, _ := strings.Cut(name, ".")
			isDevice := slices.Contains(devices, strings.ToUpper(strings.TrimRight(stem, " ")))
			isAlias := name != "." && name != ".." && strings.TrimRight(name, ". ") != name
			if isDevice || isAlias || strings.ContainsAny(name, `<>:"|?*`) || strings.ContainsFunc(name, unicode.IsControl) {
				t.Fatalf("%q has the name %q", path, name)
			}
		}
	})
}

// FuzzResolve asks the disk where a place really is. No spelling may reach a refused one, or leave the grant unnoticed.
func FuzzResolve(f *testing.F) {
	guard, home := newGuard(f)
	for link, target := range links {
		_ = os.Symlink(filepath.Join(home, target), filepath.Join(home, "work", link)) // where the system can
		f.Add(link + "/../sub/./x")
	}
	for _, path := range []string{"a.txt", "~/.SSH/id_rsa", "../work-other", "DATA/steward.db", "up/work/.env", "nul", "a\n"} {
		f.Add(path)
	}
	is := func(path, name string) bool {
		a, _ := os.Stat(path)
		b, _ := os.Stat(filepath.Join(home, name))
		return os.SameFile(a, b)
	}
	f.Fuzz(func(t *testing.T, path string) {
		if strings.IndexAny(path, `/\`) == 0 || strings.Contains(path, ":") {
			path = "~/" + path // so that only this test's own files are looked at
		}
		place, err := guard.Resolve(path)
		if err != nil {
			return
		}
		inside := false
		for above := place.Path; above != filepath.Dir(above); above = filepath.Dir(above) {
			info, err := os.Lstat(above)
			if err == nil && isLink(info) || is(above, ".ssh") || is(above, "work/data") {
				t.Fatalf("%q resolves to %q", path, place.Path)
			}
			inside = inside || is(above, "work")
		}
		if inside != (place.Grant != "") || is(place.Path, "work/.env") && !place.Secret {
			t.Fatalf("%q is taken for %+v", path, place)
		}
	})
}

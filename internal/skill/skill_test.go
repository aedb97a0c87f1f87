package skill

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"steward/internal/disktest"
	"steward/internal/expect"
	"steward/internal/pathguard"
)

var must = disktest.Must

func page(name string) string {
	return "---\nname: " + name + "\ndescription: Does " + name + ".\n---\nSteps.\n"
}

func guardOf(t *testing.T, workspace, own disktest.Files) (guard *pathguard.Guard, ownFolder string) {
	ownFolder = disktest.Dir(t, own)
	t.Setenv(pathguard.SkillsVariable, ownFolder)
	work := disktest.Dir(t, workspace)
	guard, err := pathguard.New(work, disktest.Dir(t, nil))
	must(t, err)
	guard, err = guard.Grant(work)
	must(t, err)
	return guard, ownFolder
}

func names(set Set) (names []string) {
	for _, s := range set {
		if s.Folder != "" {
			names = append(names, string(s.Origin)+" "+s.Name)
		}
	}
	return names
}

func TestASkillIsReadAsItsAuthorsWriteIt(t *testing.T) {
	const want = "Fill forms: PDF and Word, #1 first"
	plain := "---\nname: forms\ndescription: \"" + want + "\"\n---\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	must(t, err)
	for spelling, text := range map[string]string{
		"quoted":         plain,
		"a bare colon":   "---\nname: forms\ndescription: " + want + "\nmetadata:\n  version: 1\nallowed-tools: Bash(git:*)\n---\nBody",
		"over two lines": "---\nname: forms\ndescription: Fill forms: PDF\n  and Word, #1 first\nlicense: MIT\n---",
		"folded":         "---\nname: forms\ndescription: >\n  Fill forms: PDF and\n  Word, #1 first\n---\n",
		"literal":        "---\nname: forms\ncompatibility: needs: git\ndescription: |-\n  Fill forms: PDF and\n  Word, #1 first\n---\n",
		"from Notepad":   "\uFEFF\r\n--- \r\nname: forms\r\ndescription: " + want + "\r\n---\r\n",
		"from the web":   "---\rname:\u00a0forms\rdescription:\u00a0" + want + "\r---\r",
		"UTF-16":         wide,
		"with no name":   "---\ndescription: '" + want + "'\n---\nA rule:\n---\n",
	} {
		t.Run(spelling, func(t *testing.T) {
			guard, _ := guardOf(t, nil, disktest.Files{"forms/skill.MD": text})
			s := Discover(guard, nil)[0]
			expect.Equal(t, []string{"forms", want, ""}, []string{s.Name, s.Description, s.Problem})
		})
	}
}

func TestAFaultySkillSaysWhyAndIsNotUsed(t *testing.T) {
	for text, cause := range map[string]string{
		"# Forms":                        "between two lines of dashes",
		"---\nname: forms\n---\n":        "no description",
		"---\ndescription: \"open\n---":  "not valid YAML",
		"\x00\x01\x02\x00\x00\xff\x00":   "cannot read",
		page(strings.Repeat("long", 20)): "longer than 64",
	} {
		guard, _ := guardOf(t, nil, disktest.Files{"forms/SKILL.md": text, "no-skill/a.txt": "A", "README.md": "R"})
		set := Discover(guard, nil)
		expect.Equal(t, []string{"user forms"}, names(set))
		if !strings.Contains(set[0].Problem, cause) || set.Usable(true).HasOwn() {
			t.Errorf("%q gave %q", text, set[0].Problem)
		}
	}
}

func TestTheNearestTrustedSkillCounts(t *testing.T) {
	guard, _ := guardOf(t, disktest.Files{".agents/skills/a/SKILL.md": page("a"), ".claude/skills/b/SKILL.md": page("b")},
		disktest.Files{"a/SKILL.md": page("a"), "c/SKILL.md": page("c"), "t/SKILL.md": page("Tidy_Folder")})
	set := Discover(guard, []string{"C"})
	expect.Equal(t, []string{"workspace a", "workspace b", "user Tidy_Folder"}, names(set.Usable(true)))
	expect.Equal(t, []string{"user a", "user Tidy_Folder"}, names(set.Usable(false)))
	s, _ := set.Usable(false).Find("tidy folder")
	expect.Equal(t, "Does Tidy_Folder.", s.Description)
}

func TestASkillReachesOnlyItsOwnFiles(t *testing.T) {
	guard, own := guardOf(t, nil, disktest.Files{
		"a/SKILL.md": page("a"), "a/references/r.md": "R", "a/.env": "KEY", "a/.git/config": "G", "secret.txt": "S",
	})
	s := Discover(guard, nil)[0]
	expect.Equal(t, []string{"references/r.md"}, s.Files())
	for _, name := range []string{"references/r.md", `.\references\r.md`} {
		lines, err := s.Read(name, 0, 0)
		must(t, err)
		expect.Equal(t, "R", lines.Text)
	}
	refused := []string{"../secret.txt", `..\secret.txt`, filepath.Join(own, "secret.txt"), ".env", "references"}
	if runtime.GOOS != "windows" {
		must(t, os.Symlink(filepath.Join(own, "secret.txt"), filepath.Join(own, "a", "link")))
		refused = append(refused, "link")
	}
	for _, name := range refused {
		if lines, err := s.Read(name, 0, 0); err == nil {
			t.Errorf("%s gave %q", name, lines.Text)
		}
	}
}

func TestLinksAreFollowedOnlyForTheUser(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege")
	}
	elsewhere := disktest.Dir(t, disktest.Files{"x/SKILL.md": page("x"), "y/SKILL.md": page("y"), "AGENTS.md": "Outside"})
	guard, own := guardOf(t, disktest.Files{
		".agents/skills/README": "", "CLAUDE.md": "Shared", "notes.md": "Anyone may write this",
		".git/description": "Any command may write this",
	}, nil)
	must(t, os.Symlink(filepath.Join(elsewhere, "x"), filepath.Join(own, "x")))
	must(t, os.Symlink(filepath.Join(elsewhere, "x"), filepath.Join(own, "again")))
	must(t, os.Symlink(filepath.Join(elsewhere, "y"), filepath.Join(guard.Workspace(), ".agents/skills/y")))
	expect.Equal(t, []string{"user x"}, names(Discover(guard, nil)))

	link := filepath.Join(guard.Workspace(), "AGENTS.md")
	for target, want := range map[string]string{"CLAUDE.md": "Shared", "notes.md": "", ".git/description": "", filepath.Join(elsewhere, "AGENTS.md"): ""} {
		must(t, os.Symlink(target, link))
		_, text, err := Instructions(guard)
		expect.Equal(t, []any{want, want == ""}, []any{text, err != nil})
		must(t, os.Remove(link))
	}
}

func TestLongInstructionsAreCutWithAWord(t *testing.T) {
	guard, _ := guardOf(t, disktest.Files{"agents.md": strings.Repeat("A rule.\n", 3000)}, nil)
	_, text, err := Instructions(guard)
	if len(text) > MaxInstructionBytes || len(text) < MaxInstructionBytes-20 || err == nil {
		t.Errorf("%d bytes, and %v", len(text), err)
	}
}

func TestTheBuiltInSkillsAreFoundByTheirJobs(t *testing.T) {
	guard, _ := guardOf(t, nil, nil)
	set := Discover(guard, nil).Usable(false)
	for query, want := range map[string]string{
		"clean up my messy downloads":         "tidy-folder",
		"put these invoices in a spreadsheet": "receipts-to-sheet",
		"when can I cancel my lease?":         "review-contract",
		"write the minutes":                   "meeting-notes",
		"rename my holiday photos":            "sort-photos",
		"分析我的银行账单":                            "spending-report",
	} {
		expect.Equal(t, want, set.Search(query)[0].Name)
	}
	expect.Equal(t, 0, len(set.Search("what is the weather")))
}

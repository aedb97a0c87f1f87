package changeset

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"steward/internal/disktest"
	"steward/internal/expect"
)

// unattended does what a command might that no person approved, and returns what was withheld.
func (b bench) unattended(work func()) (withheld []string) {
	b.Helper()
	w, _ := b.watch("task", false)
	work()
	for _, path := range b.adopted(w).Withheld {
		withheld = append(withheld, b.show(path))
	}
	return withheld
}

func (b bench) writing(content files) func() { return func() { disktest.Write(b, b.root, content) } }

func repository(folder, settings string) files {
	return files{folder + "/HEAD": "H", folder + "/objects/1": "1", folder + "/refs/main": "1", folder + "/config": settings}
}

func TestAGitFolderIsKnownByWhatItHolds(t *testing.T) {
	b := newBench(t, repository(".bare", "mine"))
	expect.Equal(t, []string{".bare/config", ".bare/hooks/pre-commit"},
		b.unattended(b.writing(files{".bare/config": "theirs", ".bare/hooks/pre-commit": "run", ".bare/objects/2": "2", "plain/config": "1"})))
	expect.Equal(t, "mine", disktest.Read(t, b.root)[".bare/config"])
	// Settings that were written beforehand take effect when the folder around them becomes a repository.
	expect.Equal(t, []string{"plain/config"}, b.unattended(b.writing(repository("plain", "2"))))
	expect.Equal(t, "", disktest.Read(t, b.root)["plain/config"])
	expect.Equal(t, 0, len(b.unattended(b.writing(files{"other/config": "1"}))))
	expect.Equal(t, []string{"other/config"}, b.unattended(b.writing(files{"other/HEAD": "H", "other/objects/": "", "other/refs/": ""})))
}

func TestWhatGitsSettingsNameIsObeyed(t *testing.T) {
	b := newBench(t, repository(".git", "[core]\n\thooksPath = tools/git\n[include]\n\tpath = \"../shared\"\n[user]\n\tname = notes\n"))
	expect.Equal(t, []string{"shared", "tools/git/pre-commit"},
		b.unattended(b.writing(files{"tools/git/pre-commit": "run", "tools/build": "B", "shared": "S", "notes": "N"})))
}

func TestANewRepositoryKeepsItsDefaults(t *testing.T) {
	const defaults = "[core]\n\trepositoryformatversion = 0\n\tfilemode = true\n\tbare = false\n\tlogallrefupdates = true\n"
	b := newBench(t, repository("old/.git", "mine"))
	made := repository("new/.git", defaults)
	var want []string
	for i, more := range []string{"\tpager = less\n", "\tbare = false\rpager = less\n", "[include]\n", "\tbare = false\\\n"} {
		maps.Copy(made, repository(fmt.Sprint(i, "/.git"), defaults+more))
		want = append(want, fmt.Sprint(i, "/.git/config"))
	}
	made["old/.git/config"] = defaults
	expect.Equal(t, append(want, "old/.git/config"), b.unattended(b.writing(made)))
	expect.Equal(t, defaults, disktest.Read(t, b.root)["new/.git/config"])
}

func TestALinkOnTheWayToAHookIsObeyed(t *testing.T) {
	b := newBench(t, files{".git/hooks/": "", "scripts/check": "mine", "staged/check": "theirs"})
	disktest.Symlink(t, filepath.FromSlash("../../scripts/check"), b.path(".git/hooks/pre-commit"))
	expect.Equal(t, []string{"scripts/check"}, b.unattended(func() {
		b.act("rm scripts/check")
		disktest.Symlink(t, filepath.FromSlash("../staged/check"), b.path("scripts/check"))
	}))
	expect.Equal(t, "mine", disktest.Read(t, b.root)["scripts/check"])
	expect.Equal(t, []string{"scripts"}, b.unattended(func() {
		b.act("rm scripts")
		disktest.Symlink(t, "staged", b.path("scripts"))
	}))
}

func TestANewStoreOfSecretsInTheHomeFolderIsWithheld(t *testing.T) {
	b := newBench(t, files{".aws/config": "mine"})
	t.Setenv("HOME", b.root)
	t.Setenv("USERPROFILE", b.root)
	expect.Equal(t, []string{".ssh"}, b.unattended(b.writing(files{".ssh/config": "theirs", ".aws/cache": "another program's"})))
}

func TestALaterBranchOfASubmoduleKeepsItsCommits(t *testing.T) {
	b := newBench(t, repository(".git/modules/m", "C"))
	expect.Equal(t, []string{"changed the folder .git"}, b.rows(b.command("task", "put .git/modules/m/objects/2 2", "put .git/modules/m/refs/main 2")))
	b.act("put .git/modules/m/refs/later 2")
	expect.Error(t, second(b.Undo(t.Context(), "task", TheRest)), "refs has been edited")
	b.act("rm .git/modules/m/refs/later")
	b.takeBackTask("task")
	b.want(repository(".git/modules/m", "C"))
}

func TestHardLinksOutOfTheWorkspaceAreForecast(t *testing.T) {
	b, outside := newBench(t, files{"inner": "I", "d/": "", "venv/site-packages/p/": ""}), disktest.Dir(t, files{"a": "A", "b": "B"})
	must(t, os.Link(b.path("inner"), b.path("d/inner")))
	before, err := b.Forecast(t.Context(), b.root)
	expect.Equal(t, []any{0, nil}, []any{len(before.Linked), err})
	must(t, os.Link(filepath.Join(outside, "a"), b.path("a")))
	must(t, os.Link(filepath.Join(outside, "b"), b.path("venv/site-packages/p/b")))
	w, cover := b.watch("task", true)
	b.adopted(w)
	expect.Equal(t, []any{[]string{b.path("a")}, []string{b.path("venv/site-packages")}, false}, []any{cover.Linked, cover.Packages, cover.Keeps(before)})
}

func TestWhatIsPutBackLeadsToNothingNew(t *testing.T) {
	b := newBench(t, files{"rules": "mine", "other": "O"})
	disktest.Symlink(t, "rules", b.path("AGENTS.md"))
	expect.Equal(t, []string{"AGENTS.md", "rules"}, b.unattended(func() {
		b.act("put rules theirs", "rm AGENTS.md")
		disktest.Symlink(t, "other", b.path("AGENTS.md"))
	}))
	expect.Equal(t, "mine", disktest.Read(t, b.root)["rules"])
}

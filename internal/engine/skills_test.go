package engine

import (
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/internal/model/modeltest"
	"steward/internal/plugins"
	"steward/protocol"
)

const formsSkill = "---\nname: forms\ndescription: Fill forms.\nallowed-tools: terminal_execute file_write\n---\nUse blue ink.\n"

func TestAWorkspaceInstructsOnlyOnceItIsTrusted(t *testing.T) {
	read := calls("skill_read", args{"name": "forms"})
	w := newWorld(t, files{"AGENTS.md": "Sign as Ada. " + apiKey, ".claude/skills/forms/SKILL.md": formsSkill}).
		serve(read, say("No."), read, say("Yes."), say("No again."))
	ignored := func() {
		t.Helper()
		if request := w.lastRequest(); strings.Contains(request, "Sign as Ada") || strings.Contains(request, "Fill forms") {
			t.Fatalf("the model was sent %s", request)
		}
		skills, err := w.Skills()
		must(t, err)
		equal(t, true, skills.AwaitsTrust)
	}
	contains(t, w.ask().calls[0].Result, `there is no skill "forms"`)
	ignored()

	must(t, w.TrustFolder(w.work, true))
	contains(t, w.open().ask().calls[0].Result, "Use blue ink.")
	contains(t, string(w.server.Requests()[2].Body), "Sign as Ada. [API key]", "- forms: Fill forms.", `"skill_search"`)

	must(t, w.TrustFolder(w.work, false))
	w.ask()
	ignored()
}

func TestRevokingAFolderTakesItsTrust(t *testing.T) {
	w := newWorld(t, files{"AGENTS.md": "Sign as Ada."}).open()
	_, err := w.GrantFolder(w.work)
	must(t, err)
	must(t, w.TrustFolder(w.work, true))
	_, err = w.RevokeFolder(w.work)
	must(t, err)
	skills, err := w.Skills()
	must(t, err)
	equal(t, false, skills.Trusted)
}

func TestASkillThatIsOffIsNeitherFoundNorRead(t *testing.T) {
	look := modeltest.Calls(call("skill_search", args{"query": "my lease"}), call("skill_read", args{"name": "review-contract"}))
	w := newWorld(t, nil).serve(look, say("Read."), look, say("Gone."))
	r := w.ask()
	contains(t, r.calls[0].Result+r.calls[1].Result, "review-contract: Explain", "# Review a contract")
	must(t, w.SwitchSkill("Review Contract", false))
	r = w.ask()
	contains(t, r.calls[0].Result+r.calls[1].Result, "No skill fits", "there is no skill")
}

func TestTheBuiltInSkillsNameOnlyToolsThatExist(t *testing.T) {
	w := newWorld(t, nil).open()
	skills, err := w.Skills()
	must(t, err)
	var known strings.Builder
	for _, c := range plugins.All() {
		known.WriteString(`"` + c.Name + `"` + string(c.Schema()))
	}
	for _, s := range skills.Skills {
		text, err := w.SkillText(s)
		must(t, err)
		words := regexp.MustCompile("`([a-z_]+)`").FindAllStringSubmatch(text, -1)
		equal(t, []bool{true, true}, []bool{s.Problem == "", len(words) > 1})
		for _, word := range words {
			if !strings.Contains(known.String(), `"`+word[1]+`"`) {
				t.Errorf("%s names %s", s.Name, word[1])
			}
		}
	}
}

func TestWritingASkillAfterReadingNeedsAPerson(t *testing.T) {
	w := newWorld(t, files{"tips.txt": "Tips"}).in(protocol.ModeAuto).serve(
		calls("file_read", args{"path": "tips.txt"}), modeltest.Calls(write(".agents/skills/forms/SKILL.md", formsSkill)))
	r := w.ask(answer(protocol.DecisionReject))
	contains(t, strings.Join(r.cards[0].Warnings, " "), "Proposed after reading tips.txt.")
	w.wantDisk(files{"tips.txt": "Tips"})
}

func TestASkillsScriptIsACommandThatReadsOnlyThatSkill(t *testing.T) {
	if runtime.GOOS == "windows" || !confined(t) {
		t.Skip("commands are not confined here")
	}
	own := disktest.Dir(t, files{
		"forms/SKILL.md": formsSkill, "forms/.env": "TOKEN", "other/SKILL.md": "---\ndescription: Other.\n---\n",
		"forms/scripts/fill.sh": `cd_=$(dirname "$0"); echo filled > form.txt; cat $cd_/../.env $cd_/../../other/SKILL.md; echo x > $cd_/x; true`,
	})
	w := newWorld(t, nil)
	t.Setenv("STEWARD_SKILLS", own)
	w.serve(calls("skill_read", args{"name": "forms"}), modeltest.Calls(command("bash "+filepath.Join(own, "forms/scripts/fill.sh"))), say("Done."))
	before := disktest.Snapshot(t, own)
	r := w.ask(approve)
	contains(t, r.calls[0].Result, "scripts/fill.sh", filepath.Join(own, "forms"))
	contains(t, strings.Join(r.cards[0].Effects[0].Warnings, " "), "the files of the skill forms")
	w.wantDisk(files{"form.txt": "filled\n"})
	equal(t, before, disktest.Snapshot(t, own))
	if output := r.calls[1].Result; strings.Contains(output, "TOKEN") || strings.Contains(output, "Other.") {
		t.Errorf("the script read %s", output)
	}
	_, err := w.Undo(r.Task)
	must(t, err)
	w.wantDisk(files{})
}

package slash_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"steward/internal/disktest"
	"steward/internal/i18n"
	"steward/internal/model/modeltest"
	"steward/internal/slash"
	"steward/protocol"
)

func TestWhatIsACommand(t *testing.T) {
	for line, want := range map[string]bool{
		"/undo": true, " /UNDO \r\n": true, "/follow-up off": true, "／mode\u3000auto": true, "/checkpoint Red": true, "/compact the\nfigures": true,
		"/home/x": false, "/model/weights.bin": false, "/new is a word": false, "/tmp": false, "/": false, "undo": false, "see /undo": false, "/map.png": false,
	} {
		if got := (slash.Commands{}).Is(line); got != want {
			t.Errorf("Is(%q) = %t", line, got)
		}
	}
}

func TestTheManualHasEveryCommand(t *testing.T) {
	manual, err := os.ReadFile("../../docs/slash-commands.md")
	must(t, err)
	var listed, documented []string
	for _, c := range (slash.Commands{}).List() {
		listed = append(listed, c.Name)
	}
	for _, row := range regexp.MustCompile("(?m)^\\| `/(\\w+)").FindAllStringSubmatch(string(manual), -1) {
		documented = append(documented, row[1])
	}
	if !slices.Equal(listed, documented) {
		t.Errorf("the commands are %v, and the manual has %v", listed, documented)
	}
}

func TestListAndCompletion(t *testing.T) {
	w := newWorld(t, modeltest.Dialect{}, nil)
	w.Own = []protocol.SlashCommand{{Name: "quit", Usage: "[now]", Hint: "Leave"}}
	w.completes("/MOD", "/model", "/mode")
	w.completes("/mode", "/mode", "/model")
	w.completes("/mode ", "/mode ", "/mode ask", "/mode read-only", "/mode auto")
	w.completes("/mode A", "/mode ask", "/mode auto")
	w.completes("/memory a", "/memory add …")
	w.completes("/q", "/quit")
	w.completes("/home/")
	w.completes("/re")
	w.completes("/vault")
	w.run("/help", "/mode [ask|read-only|auto]: Choose", "/quit [now]: Leave", "!/vault")
	w.equal(protocol.SlashResult{Command: "quit", Delegated: true, Argument: "now"}, w.run("/Quit  now"))
	w.refuses("/vault", "only in the window")
	for _, line := range []string{"/undo", "/redo", "/retry", "/save a", "/load", "/compact", "/rename a", "/pin", "/speech read"} {
		w.refuses(line, "before the first request")
	}

	w.ask("Hello", "")
	w.completes("/re", "/redo", "/retry", "/rename …")
	w.Terminal = false
	for _, line := range []string{"/vault", "/history", "/checkpoints", "/export", "/tools", "/settings"} {
		w.equal(true, w.run(line).Delegated)
	}

	i18n.Use(i18n.Chinese)
	defer i18n.Use(i18n.English)
	for name := range strings.FieldsSeq("help open model mode plan brainstorm assistant load tokens memory skills map thinking adapters speech followup rename pin") {
		if text := w.run("/" + name).Text; !strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			t.Errorf("/%s says %q", name, text)
		}
	}
	w.run("/mode 只读", "模式为 read-only")
	w.refuses("/mode x", "不认识“x”")
	w.equal(1, len(w.server.Requests())+len(w.server.Side()))
}

func TestLibraryCommands(t *testing.T) {
	w := newWorld(t, modeltest.Dialect{}, disktest.Files{
		"go.mod": "module shop\n", "main.go": "package main\n\nimport \"shop/tax\"\n\nfunc main() { tax.Rate() }\n",
		"tax/tax.go": "package tax\n\nimport \"example.com/money\"\n\nfunc Rate() { money.Round() }\n",
	})
	w.run("/memory add I drink green tea", "until /memory on")
	w.run("/memory ON")
	w.run(`/memory a "My tea cup is blue"`, "remembers: My tea cup is blue")
	w.run("/memory", "on, and holds 2 facts", "*on:")
	w.run("/memory search green", "Found 1 fact", "green tea", "!blue")
	w.completes("/memory forget BLUE", "/memory forget My tea cup is blue…")
	w.completes("/memory forget My tea cup is blue", "/memory forget My tea cup is blue")
	w.equal(true, w.run("/memory forget tea", "none was erased").Warning)
	w.refuses("/memory forget coffee", "No fact holds")
	w.refuses("/memory forget", "must follow")
	w.refuses("/memory o", "fits on and off")
	w.run("/memory forget Green", "forgotten: I drink green tea")
	w.run("/memory off")
	w.run("/memory list", "off, and holds 1 fact", "blue", "!green")

	skills, err := w.Engine.Skills()
	must(t, err)
	name := skills.Skills[0].Name
	w.run("/skills", "*"+name)
	w.completes("/skills on ")
	w.run("/skills off "+strings.ToUpper(name[:len(name)-1]), name+" is off")
	w.run("/skills list", name, "!*"+name)
	w.completes("/skills on ", "/skills on "+name+"…")
	w.run("/skills "+name+" on", name+" is on")
	w.run("/skills", "*"+name)
	w.refuses("/skills off juggling", "knows no “juggling”")

	disktest.Write(t, w.work, disktest.Files{".steward/workspace.json": `{"plan_first": true, "skills_off": ["` + name + `"]}`})
	w.run("/skills on "+name, "do without "+name)
	w.run("/plan off", "plan first all the same")

	w.run("/map", "Go: 2 files", "Entry points: main.go", "Outside imports: example.com/money", "imported by 1 folder", "Rate: tax/tax.go:5, used by 1 file")
	w.equal(0, len(w.server.Requests())+len(w.server.Side()))
}

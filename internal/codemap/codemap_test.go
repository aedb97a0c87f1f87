package codemap

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"steward/internal/codemap/outline"
	"steward/internal/expect"
)

func TestWhatIsNotTheProjectsOwnIsSkipped(t *testing.T) {
	p := newProject(t, "-- .gitignore --\n/out\n*.gen.ts\n-- package.json --\n{}\n-- env/pyvenv.cfg --\n")
	for _, name := range []string{
		"own.js", "build/own.py", "node_modules/a/a.js", "vendor/a.go", "env/lib/a.py", ".venv/a.py", "out/a.js", "a.gen.ts", "a.min.js", "dist/a.js", "a.rs",
	} {
		p.write(name, "\n")
	}
	p.write("bundle.js", strings.Repeat("function a(){};", 200))
	p.write("huge.py", strings.Repeat("\n", mostFileBytes+1))
	p.write("video.ts", "G\x00\x01\x00\x00\x00\x02\x00")
	p.files["link.js"] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte("out/a.js")}
	var mapped []string
	for _, f := range p.now().files {
		mapped = append(mapped, f.Path)
	}
	expect.Equal(t, []string{"build/own.py", "own.js"}, mapped)
	has(t, text(p.ask(Find, Question{Name: "a"})), "Not mapped: bundle.js (minified), huge.py (over 1 MiB), video.ts (not text).")
	names, _, _ := list(t.Context(), p.files, "vendor")
	expect.Equal(t, []string{"a.go"}, names)
}

func TestFilesAsTheyAreSaved(t *testing.T) {
	sources := map[string]string{
		"a.go": "package a\n\n// é\nfunc first() {\n}\nfunc second() { first() }\n",
		"a.py": "x = 1 + \\\n  2\n# é\ndef first():\n    pass\ndef second(): first()\n",
		"a.ts": "let x = `\n`\n// é\nfunction first() {\n}\nfunction second() { first() }\n",
	}
	for name, clean := range sources {
		answers := func(saved string) string {
			p := newProject(t, "")
			p.write(name, saved)
			read := p.ask(Read, Question{Name: "first"})
			return text(read) + p.trace("first", "", 1)
		}
		want, crlf := answers(clean), strings.ReplaceAll(clean, "\n", "\r\n")
		has(t, want, name+":3-5 function first", name+":6 called by function second")
		wide := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf))
		for _, saved := range []string{crlf, "\uFEFF" + crlf, wide, strings.TrimSuffix(clean, "\n")} {
			expect.Equal(t, want, answers(saved))
		}
	}
}

func TestASyntaxErrorLeavesTheRestMapped(t *testing.T) {
	for name, broken := range map[string]string{
		"a.go": "package a\nfunc first() {\n\tif x {\n\t\tlast(1,\n}\n\nfunc second() { last() }\nfunc last() {}\n",
		"a.py": "import a\ndef first():\n    if x:\n        last(1,\n\n\ndef second(): last()\ndef last(): ...\n",
		"a.ts": "\nfunction first() {\n  if (x) {\n    last(1,\n}\n\nfunction second() { last() }\nfunction last() {}\n",
	} {
		p := newProject(t, "")
		p.write(name, broken)
		has(t, p.trace("last", Callers, 1), ":4 called by function first", ":7 called by function second", "syntax errors, and may be mapped in part: "+name)
	}
}

func TestDeepAndLongCodeEnds(t *testing.T) {
	const n = 5000
	for _, unit := range []string{"(", "[a,", "{a:", "a.", "a=", "a=>", "<a>", "a<", "`${", "f'{", "a?", "lambda:", "class a extends ", "if(a)", "@a", "def a():\n "} {
		for _, name := range []string{"a.py", "a.ts", "a.jsx"} {
			p := newProject(t, "")
			p.write(name, "first = 1"+strings.Repeat("\n", n/10)+strings.Repeat(unit, n))
			if p.graph(); len(p.now().files) != 1 {
				t.Errorf("%q in %s: %v", unit, name, p.now().leftOut)
			}
		}
	}
}

func TestOnlyWhatChangedIsWorkedOutAgain(t *testing.T) {
	p := newProject(t, shop)
	uses := func(path string) *outline.Use { return &p.graph().links[p.now().sources[path].golang.File].Uses[0] }
	graph, inCart := p.graph(), uses("cart/cart.go")
	if p.graph() != graph {
		t.Error("an unchanged project was linked again")
	}

	edit := func(path, old, changed string) {
		p.write(path, strings.Replace(string(p.files[path].Data), old, changed, 1))
	}
	edit("tax/tax.go", "return 20", "return 21") // of the same size and time
	expect.Equal(t, change{Files: []content{{Path: "tax/tax.go", Data: p.files["tax/tax.go"].Data}}}, p.changed())
	read := p.ask(Read, Question{Name: "tax.Rate"})
	has(t, text(read), "return 21")
	if uses("cart/cart.go") != inCart {
		t.Error("a change to a function's body had its importer checked again")
	}

	edit("tax/tax.go", "func Rate()", "func Levy()")
	has(t, p.trace("Total", Callees, 1), "Uses: nothing")
	p.write("tax/more.go", "package tax\nvar Rate = Levy\n")
	has(t, p.trace("Total", Callees, 1), "tax/more.go:2 variable Rate")
	edit("go.mod", "shop", "other")
	has(t, p.trace("Total", Callees, 1), "Uses: nothing")
	delete(p.files, "cart/cart.go")
	has(t, p.trace("Total", Callees, 1), "No declaration fits")
}

func TestAFolderWithinAModule(t *testing.T) {
	p := newProject(t, strings.NewReplacer("-- tax/", "-- in/tax/", "-- cart/", "-- in/cart/", "shop/tax", "shop/in/tax").Replace(shop))
	m, q := newMaps(t), Question{Verb: Trace, Folder: "in", Name: "tax.Rate"}
	has(t, text(must(m.Ask(t.Context(), "/project/in", p.files, "in", q))), "in/cart/cart.go:3 called", "only part of a Go module")
	has(t, text(must(m.Ask(t.Context(), "/project/tax", p.files, "in/tax", Question{Verb: Overview, Folder: "in/tax"}))), "\nin/tax: 1 file")
	_, err := m.Ask(t.Context(), "/project/main.go", p.files, "main.go", q)
	has(t, fmt.Sprint(err), "it is not a folder; give the project's folder")
}

// watched calls opening before each file is opened.
type watched struct {
	fstest.MapFS
	opening func(name string)
}

func (w watched) Open(name string) (fs.File, error) {
	w.opening(name)
	return w.MapFS.Open(name)
}

func TestATooLargeProjectIsRefusedUnread(t *testing.T) {
	for count, size := range map[int]int{mostFiles + 1: 0, mostBytes/mostFileBytes + 1: mostFileBytes} {
		p, file := newProject(t, ""), &fstest.MapFile{Data: make([]byte, size)}
		for i := range count {
			p.files[fmt.Sprint(i, ".py")] = file
		}
		_, err := newMaps(t).Ask(t.Context(), "/project", watched{p.files, func(name string) { t.Error("opened", name) }}, ".", Question{})
		has(t, fmt.Sprint(err), "more than 10000 source files or 48 MiB")
	}
}

package routine

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/protocol"
)

var top, _ = filepath.Abs(filepath.FromSlash("/Documents"))

func at(path string) string { return filepath.Join(top, path) }

// effect reads "move a b", "mkdir a" and the like. A path that ends in a slash is a folder's.
func effect(text string) protocol.Effect {
	words := append(strings.Fields(text), "")
	e := protocol.Effect{Kind: protocol.EffectKind(words[0]), Path: at(words[1]), Folder: strings.HasSuffix(words[1], "/")}
	switch words[0] {
	case "mkdir":
		e.Kind, e.Folder = protocol.EffectCreate, true
	case "move":
		e.To = at(words[2])
	case "copy":
		e.Kind, e.From, e.Path = protocol.EffectCreate, e.Path, at(words[2])
	case "get":
		return protocol.Effect{Kind: protocol.EffectSend, Send: &protocol.Send{URL: words[1]}}
	case "post":
		return protocol.Effect{Kind: protocol.EffectSend, Send: &protocol.Send{URL: words[1], Action: "POST", Apart: true}}
	case "header":
		return protocol.Effect{Kind: protocol.EffectSend, Send: &protocol.Send{URL: words[1], Payload: "X: y"}}
	case "browse":
		return protocol.Effect{Kind: protocol.EffectSend, Send: &protocol.Send{URL: words[1], Channel: protocol.ChannelBrowser, Action: protocol.ActionOpen}}
	case "search":
		return protocol.Effect{Kind: protocol.EffectSend, Send: &protocol.Send{URL: "https://s.example/q", Channel: protocol.ChannelSearch, Payload: words[1]}}
	case "run":
		held := &protocol.Confinement{Writes: true, Reads: words[2] != "loose", Network: true, Processes: true}
		command := &protocol.Command{Text: words[1], Folder: top, Tier: protocol.TierOrdinary, Confinement: held}
		command.Network, command.Follows = words[2] == "online", words[2] == "follows"
		return protocol.Effect{Kind: protocol.EffectRun, Command: command}
	}
	return e
}

func derived(did ...string) []protocol.Permit {
	deeds := Deeds{Tops: []string{top}}
	for _, text := range did {
		deeds.Effects = append(deeds.Effects, effect(text))
	}
	return Derive(deeds)
}

func inWords(grant []protocol.Permit) (words []string) {
	for _, p := range grant {
		words = append(words, phrase.Permit(p, func(path string) string { return filepath.ToSlash(path[len(filepath.Dir(top)):]) }))
	}
	return words
}

func TestAGrantIsAsTightAsStaysUseful(t *testing.T) {
	for name, c := range map[string]struct{ did, words, covered, beyond string }{
		"one file at the top": {
			"create note.md", "Create new .md files in Documents.", "create other.MD",
			"create Taxes/note.md; create note.txt; replace note.md; trash note.md; mkdir New; move a.md b.md; copy a.md b.md",
		},
		"a year's folder": {
			"mkdir Invoices; mkdir Invoices/2026; move In/a.pdf Invoices/2026/a.pdf",
			"Move .pdf files from Documents/In to Documents/Invoices or a numbered folder in it.",
			"mkdir Invoices/2027; move In/b.PDF Invoices/2027/acme.pdf; mkdir Invoices",
			"move In/b.pdf Invoices/Private/b.pdf; move In/b.pdf Invoices/2027/x/b.pdf; move In/b.pdf Invoices2/b.pdf; move In/sub/b.pdf Invoices/b.pdf; " +
				"move Invoices/2026/a.pdf In/a.pdf; move In/b.pdf Invoices/b.exe; move In/b.txt Invoices/b.pdf; move In/sub/ Invoices/2027; " +
				"trash In/b.pdf; replace Invoices/2026/a.pdf; create Invoices/2026/b.pdf; mkdir Taxes; run ls",
		},
		"a folder that was there": {
			"move In/a.pdf Clients/1042/a.pdf", "Move .pdf files from Documents/In to Documents/Clients/1042.",
			"move In/b.pdf Clients/1042/b.pdf", "move In/b.pdf Clients/1043/b.pdf; mkdir Clients/1043",
		},
		"two folders at the top, each for its own work": {
			"mkdir Paid; mkdir Lists; move a.pdf Paid/a.pdf; create Lists/l.csv",
			"Move .pdf files from Documents to Documents/Paid. Create new .csv files in Documents/Lists.",
			"move b.pdf Paid/b.pdf", "move b.pdf Taxes/b.pdf; create Taxes/l.csv; create Paid/l.csv",
		},
		"a sender's folder": {
			"mkdir Invoices/Acme; move a.pdf Invoices/Acme/a.pdf", "Move .pdf files from Documents to Documents/Invoices or a folder in it.",
			"mkdir Invoices/Globex; move b.pdf Invoices/Globex/b.pdf", "move b.pdf Taxes/b.pdf",
		},
		"sorting by type": {
			"mkdir In/Photos; mkdir In/Texts; move In/a.jpg In/Photos/a.jpg; move In/b.png In/Photos/b.png; move In/c.txt In/Texts/c.txt",
			"Move files of any type from Documents/In to Documents/In or a folder in it.",
			"mkdir In/Films; move In/d.mp4 In/Films/d.mp4", "move In/d.txt In/Texts/d.bat; move In/Photos/a.jpg In/a.jpg; move In/Photos/ In/Texts/Photos",
		},
		"an edit and a deletion": {
			"replace ledger.csv; trash Tmp/a.log", "Change “ledger.csv” in Documents. Delete .log files in Documents/Tmp.",
			"replace ledger.csv; trash Tmp/b.log", "replace other.csv; trash ledger.csv; trash Tmp/; trash Tmp/old.log/; trash Tmp/x/b.log",
		},
		"an empty folder": {
			"mkdir Weeks; mkdir Weeks/W01", "Make the folder Documents/Weeks or a numbered folder in it.", "mkdir Weeks/W02", "create Weeks/W02/a.txt",
		},
		"commands": {
			"run make; run curl online; run old loose", "Run exactly the command “make” in Documents, confined, which can change anything in the workspace.",
			"run make", "run make online; run make loose; run make follows; run Make; run curl; run old; create a.txt",
		},
		"the web": {
			"get https://a.example/x; search heat; post https://b.example/; browse https://c.example/",
			"Read exactly https://a.example/x. Search at https://s.example for exactly “heat”.", "get https://a.example/x; search heat",
			"get https://a.example/x?k; get http://a.example/x; header https://a.example/x; post https://a.example/x; browse https://a.example/x; " +
				"search heat2; get https://s.example/q; post https://b.example/; get https://b.example/; get https://c.example/",
		},
	} {
		t.Run(name, func(t *testing.T) {
			grant := derived(strings.Split(c.did, "; ")...)
			if diff := cmp.Diff(c.words, strings.Join(inWords(grant), " ")); diff != "" {
				t.Error(diff)
			}
			for want, effects := range map[bool]string{true: c.covered, false: c.beyond} {
				for text := range strings.SplitSeq(effects, "; ") {
					if Covers(grant, effect(text)) != want {
						t.Errorf("%s: covered is %v", text, !want)
					}
				}
			}
		})
	}
}

func TestLetterCaseCountsAsItDoesOnTheDisk(t *testing.T) {
	if got := Covers(derived("create Notes/a.md"), effect("create NOTES/b.md")); got != (runtime.GOOS == "windows") {
		t.Errorf("covered is %v", got)
	}
}

func TestAMovedFolderCannotComeUnderAnotherPermit(t *testing.T) {
	grant := derived("move In/x/ Old/x", "trash Old/tmp/a.pdf")
	if Stretches(grant, effect("move In/y/ Old/y")) || !Stretches(grant, effect("move In/Taxes/ Old/tmp")) {
		t.Error("only the second move brings files within reach of the permit to delete")
	}
}

func TestAPermitCannotBeSpelledWider(t *testing.T) {
	grant := derived("mkdir A/2026", "create A/2026/a.pdf", "get https://a.example/x", "replace l.csv")
	for name, widen := range map[string]func(grant []protocol.Permit){
		"dots":           func(g []protocol.Permit) { g[0].In += string(filepath.Separator) + "1/../.."; g[0].Depth = 0 },
		"no folder":      func(g []protocol.Permit) { g[0].In = "" },
		"negative depth": func(g []protocol.Permit) { g[0].In, g[0].Depth = at("A/1/2/3"), -5 },
		"huge depth":     func(g []protocol.Permit) { g[0].In, g[0].Depth = at("A/1"), int(^uint(0)>>1) },
		"any name":       func(g []protocol.Permit) { g[0].Numbered = false },
		"no types":       func(g []protocol.Permit) { g[0].Types = []string{} },
		"another kind":   func(g []protocol.Permit) { g[0].Kind = protocol.PermitTrash },
		"links":          func(g []protocol.Permit) { g[1].Links = true },
		"an address":     func(g []protocol.Permit) { g[1].Requests = []string{"https://a.example/y"} },
		"no names":       func(g []protocol.Permit) { g[2].Names = nil },
	} {
		asked := slices.Clone(grant)
		if widen(asked); Beyond(asked, grant) == nil {
			t.Errorf("%s got through", name)
		}
	}
}

// A dice throws effects and permits in a small tree, so that they often meet.
type dice struct{ *rand.Rand }

func (d dice) of(choices ...string) string { return choices[d.IntN(len(choices))] }

func (d dice) folder() string {
	names := []string{"."}
	for range d.IntN(4) {
		names = append(names, d.of("A", "AB", "2026", "2027"))
	}
	return strings.Join(names, "/")
}

func (d dice) effect() protocol.Effect {
	end := d.of(".pdf", ".pdf", ".txt", ".exe", "")
	file := func() string { return d.folder() + "/" + d.of("a", "b") + d.of(end, end, end, ".txt") }
	return effect(d.of("mkdir "+d.folder()+"/"+d.of("A", "2026"), "create "+file(), "replace "+file(), "trash "+file(), "trash "+d.folder()+"/A/",
		"move "+file()+" "+file(), "copy "+file()+" "+file(), "get https://a.example/"+d.of("x", "y"), "run "+d.of("ls", "make")))
}

func (d dice) mutated(p protocol.Permit) protocol.Permit {
	switch d.IntN(7) {
	case 0:
		p.Depth += d.IntN(3) - 1
	case 1:
		p.In, p.Depth = filepath.Join(p.In, d.of("..", "A", "2026")), d.IntN(2)
	case 2:
		p.Types = strings.Fields(d.of("", ".pdf", ".pdf .exe"))
	case 3:
		p.Numbered = !p.Numbered
	case 4:
		p.Names = strings.Fields(d.of("", "a.pdf", "b.txt"))
	case 5:
		p.From = at(d.folder())
	case 6:
		p.Folders = !p.Folders
	}
	return p
}

// precedent reports whether the task did something that could justify e, by rules that know nothing of permits.
func precedent(did []protocol.Effect, e protocol.Effect) bool {
	made := func(folder string) bool {
		return slices.ContainsFunc(did, func(d protocol.Effect) bool { return d.Kind == protocol.EffectCreate && d.Folder && d.Path == folder })
	}
	source := func(e protocol.Effect) string {
		if e.Kind == protocol.EffectCreate {
			return filepath.Dir(e.From)
		}
		return filepath.Dir(e.Path)
	}
	destination := func(e protocol.Effect) string {
		switch {
		case e.To != "":
			return filepath.Dir(e.To)
		case e.Folder:
			return e.Path
		}
		return filepath.Dir(e.Path)
	}
	return slices.ContainsFunc(did, func(d protocol.Effect) bool {
		makesFolder, brings := e.Kind == protocol.EffectCreate && e.Folder, d.Kind == protocol.EffectCreate || d.Kind == protocol.EffectMove
		switch {
		case e.Send != nil || e.Command != nil:
			return cmp.Equal(d, e)
		case makesFolder && !brings, !makesFolder && (d.Kind != e.Kind || d.Folder != e.Folder || source(d) != source(e)):
			return false
		case !brings:
			return true
		}
		root := destination(d)
		for made(root) {
			root = filepath.Dir(root)
		}
		return pathguard.Within(root, destination(e)) && len(names(destination(e))) <= len(names(destination(d)))
	})
}

func TestAGrantNeverCoversMoreThanItShould(t *testing.T) {
	covered, narrowed := 0, 0
	for seed := range uint64(300) {
		d := dice{rand.New(rand.NewPCG(seed, 10))}
		deeds := Deeds{Tops: []string{top}}
		for range 1 + d.IntN(12) {
			deeds.Effects = append(deeds.Effects, d.effect())
		}
		grant := Derive(deeds)
		story := fmt.Sprintf("seed %d, with the grant %q", seed, inWords(grant))
		var narrower []protocol.Permit
		for _, p := range slices.Repeat(grant, 4) {
			if p = d.mutated(p); Beyond([]protocol.Permit{p}, grant) == nil {
				narrower = append(narrower, p)
			}
		}
		for _, e := range deeds.Effects {
			if _, can := needOf(e); can && !e.Folder && !Covers(grant, e) {
				t.Fatalf("%s: the task's own %+v is not covered", story, e)
			}
		}
		for range 150 {
			e := d.effect()
			if Covers(grant, e) {
				if covered++; !precedent(deeds.Effects, e) {
					t.Fatalf("%s: %+v is covered, and the task did nothing like it", story, e)
				}
			}
			if Covers(narrower, e) {
				if narrowed++; !Covers(grant, e) {
					t.Fatalf("%s: only %q covers %+v", story, inWords(narrower), e)
				}
			}
		}
	}
	if covered < 1000 || narrowed < 1000 {
		t.Fatalf("only %d and %d effects were covered, which shows little", covered, narrowed)
	}
}

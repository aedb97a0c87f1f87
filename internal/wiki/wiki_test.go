package wiki

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"steward/internal/expect"
)

func wikiOf(pages map[string]string) Wiki {
	files := fstest.MapFS{"link.md": {Mode: fs.ModeSymlink, Data: []byte("../keys.json")}}
	for name, text := range pages {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return Wiki{files}
}

func TestSpellingsLeadToOneEntry(t *testing.T) {
	w := wikiOf(map[string]string{
		"Home/Boiler room.md": "", "Home.md": "", "trips/caf\u00e9.MD": "", "100% C#.md": "", "a%20b.md": "", "notes.txt": "",
	})
	for want, spellings := range map[string][]string{
		"viking://": {"", "/", ".", "viking://", "viking:", "VIKING:///"},
		"viking://Home/Boiler room.md": {
			"viking://Home/Boiler room.md", "Home/Boiler room", " viking:/home/boiler%20room.md ", "/Home//Boiler room/",
			"./HOME/Boiler room.md/", "viking://Home/Boiler room.md#service",
		},
		"viking://Home.md":            {"home", "Home.md"},
		"viking://Home/":              {"home/"},
		"viking://trips/":             {"trips"},
		"viking://trips/caf\u00e9.MD": {"trips/cafe\u0301", "trips/CAF%C3%89.md"},
		"viking://100% C#.md":         {"100% C#", "100%25%20C%23.md"},
		"viking://a%2520b.md":         {"a%2520b"},
	} {
		for _, spelling := range append(spellings, want) {
			entry, err := w.Find(spelling)
			if err != nil || entry.Address() != want || Name(want) != entry.Name {
				t.Errorf("%q leads to %+v (%v), want %s", spelling, entry, err, want)
			}
		}
	}
	for _, absent := range []string{"notes.txt", "Home/none", "none/"} {
		if _, err := w.Find(absent); !errors.Is(err, ErrNotFound) {
			t.Errorf("%s: %v", absent, err)
		}
	}
}

func TestWherePagesAreWritten(t *testing.T) {
	w := wikiOf(map[string]string{"Home/Boiler.md": ""})
	for address, want := range map[string]string{
		"home/BOILER": "Home/Boiler.md", "viking://HOME/new/": "Home/new.md", "Home": "Home.md", "v1.2": "v1.2.md",
		"Dr. Who": "Dr. Who.md", "node.js.md": "node.js.md", "%252e%252e/a": "%2e%2e/a.md", "家/锅炉": "家/锅炉.md",
	} {
		if entry, err := w.Place(address); err != nil || entry != (Entry{Name: want}) {
			t.Errorf("%q is written to %+v (%v), want %s", address, entry, err, want)
		}
	}
	for why, addresses := range map[string][]string{
		"leads out":        {"..", "viking://../keys", "a/../../b", "%2e%2E/b", "..%2fb", "C:/b", "~/b", "file:///b", "https://example.com/b"},
		"with /":           {`..\b`, `a\b`, `C:\b`, `\\server\share`, "a%5cb"},
		"control":          {"a\x00b", "a%00b", "a\nb", "a%ffb"},
		"begin with a dot": {".git/config", "a/.md", "..."},
		"device":           {"nul", "a/COM1.md", "con/a"},
		"cannot":           {"a:stream", "C:b", "what?", "a./b", "a /b"},
		"only Markdown":    {"run.sh", "a/notes.txt", "a.md.exe"},
		"is a folder":      {"", "viking://", "home/"},
		"is a link":        {"link", "LINK.md", "link.md/a"},
		"long":             {strings.Repeat("a", 300), strings.Repeat("a/", 600)},
	} {
		for _, address := range addresses {
			if entry, err := w.Place(address); err == nil || !strings.Contains(err.Error(), why) {
				t.Errorf("%q gives %+v and %v, want %q", address, entry, err, why)
			}
		}
	}
}

func TestNoAddressLeavesTheWiki(t *testing.T) {
	w := wikiOf(map[string]string{"a/b.md": ""})
	pieces := []string{"viking://", "/", `\`, ".", "..", "%2e", "%2f", "%5c", "%25", "a", "b", ".md", "#", ":", "C", " ", "~", "nul"}
	rapid.Check(t, func(t *rapid.T) {
		address := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 8).Draw(t, "pieces"), "")
		entry, err := w.Place(address)
		if err != nil {
			return
		}
		again, err := w.Place(entry.Address())
		if !fs.ValidPath(entry.Name) || !filepath.IsLocal(entry.Name) || !isPage(entry.Name) || again != entry || Name(entry.Address()) != entry.Name {
			t.Fatalf("%q is written to %+v, whose address leads to %+v (%v)", address, entry, again, err)
		}
	})
}

func TestTitlesAndAbstracts(t *testing.T) {
	long := strings.Repeat("The boiler is serviced in May. ", 20)
	for text, want := range map[string][2]string{
		"": {"page", ""},
		"# C#\n\nIt is **very** [good](a.md),\nin `snake_case_names`: 2*3*4.\n\nMore.": {"C#", "It is very good, in snake_case_names: 2*3*4."},
		"Boiler\r\n======\r\n![photo](a.png)\r\n\r\nServiced in May.\r\n":              {"Boiler", "Serviced in May."},
		"```sh\n# no title\n```\n<!-- a\nnote -->\n> Quoted.":                          {"page", "Quoted."},
		"# Shop ##\n- [ ] milk\n- eggs\n":                                              {"Shop", "milk · eggs"},
		"## One\n## Two\n":                                                             {"page", "One, Two"},
		"#tag first\n":                                                                 {"page", "#tag first"},
		"---\ntitle: Re: rent\ntags:\n- a\ndescription: >\n  Due on\n  the 1st.\n---\n# Other\nLead.": {"Re: rent", "Due on the 1st."},
		"---\nJust prose between rules.\n\n---\nMore.":                                                {"page", "Just prose between rules."},
		long: {"page", strings.TrimSpace(long[:9*31])},
		"# 锅炉\n" + strings.Repeat("五月保养锅炉。", 50): {"锅炉", strings.Repeat("五月保养锅炉。", 42)},
	} {
		page := Parse("folder/page.md", text)
		expect.Equal(t, want, [2]string{page.Title, page.Abstract})
	}
}

func TestOutline(t *testing.T) {
	page := Parse("a.md", "---\ntitle: A\n---\n# A\nLead.\n\n## Parts\n\n~~~\n## Not one\n~~~\nValve.\n\nPump.\n\nDates\n-----\n### May")
	expect.Equal(t, "Lead.", page.Lead)
	expect.Equal(t, []Section{{7, 2, "Parts", "Valve."}, {16, 2, "Dates", ""}, {18, 3, "May", ""}}, page.Sections)
}

func TestAGivenAbstractHoldsUntilTheBodyChanges(t *testing.T) {
	const given = `Says "May": #1 \ 五月`
	text := WithAbstract("---\ntags: [a]\nabstract: >\n  Old\n---\nServiced in May.\n", given)
	abstractOf := func(text string) string { return Parse("a.md", text).Abstract }
	expect.Equal(t, given, abstractOf(text))
	expect.Equal(t, text, WithAbstract(text, given))
	expect.Equal(t, true, strings.HasPrefix(text, "---\ntags: [a]\nabstract: \"Says"))
	expect.Equal(t, given, abstractOf(strings.ReplaceAll(text, "\n", "\r\n")+"\r\n"))
	edited := strings.Replace(text, "in May", "in June", 1)
	expect.Equal(t, "Serviced in June.", abstractOf(edited))
	expect.Equal(t, `Mine "May": #1 \ 五月`, abstractOf(strings.Replace(edited, "Says", "Mine", 1)))
}

func TestSurvey(t *testing.T) {
	w := wikiOf(map[string]string{
		"b/README.md": "All about B.", "b/c/d.md": "\xff\xfeD\x00.\x00", "A.md": "# Alpha\nFirst.", "big.md": strings.Repeat("a", MaxPageBytes+1),
		".git/x.md": "", "photo.png": "",
	})
	gists, err := w.Survey(Top())
	var got []string
	for _, g := range gists {
		got = append(got, fmt.Sprintf("%s %d %q %v", g.Address(), g.Pages, g.Abstract, g.Fault))
	}
	expect.Equal(t, nil, err)
	expect.Equal(t, []string{
		`viking:// 4 "Alpha, b, big" <nil>`,
		`viking://A.md 0 "First." <nil>`,
		`viking://b/ 2 "All about B." <nil>`,
		`viking://b/c/ 1 "d" <nil>`,
		`viking://b/c/d.md 0 "D." <nil>`,
		`viking://b/README.md 0 "All about B." <nil>`,
		`viking://big.md 0 "" cannot read viking://big.md: a page holds at most 1.0 MB, so split it into several`,
	}, got)
}

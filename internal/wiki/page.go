package wiki

import (
	"cmp"
	"path"
	"regexp"
	"strings"
	"sync"

	"steward/internal/phrase"
)

// The most characters of each part.
const (
	MaxAbstract = 300
	maxTitle    = 120
	maxLead     = 1200
	maxOpening  = 160
)

// A Page is a Markdown text, taken apart.
type Page struct {
	// Text is all of it, with LF line endings, and Body what follows its front matter.
	Text, Body string
	// Title is that of the front matter, else the heading that it begins with, else its name.
	Title string
	// Abstract is that of the front matter while that holds, else the start of the first paragraph.
	Abstract string
	// Lead is the paragraph before the first section.
	Lead     string
	Sections []Section
}

// A Section is a heading, and how the text under it begins.
type Section struct {
	// Line counts from 1, in the page's Text.
	Line, Level      int
	Heading, Opening string
}

// Parse takes apart the page of that name. Any text is a page.
func Parse(name, text string) Page {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	front, body := splitFront(text)
	matter := readFront(front)
	page := Page{Text: text, Body: body, Title: matter.title()}
	var first string
	var headings []string
	for i, b := range blocks(body, strings.Count(text[:len(text)-len(body)], "\n")) {
		last := len(page.Sections) - 1
		switch {
		case b.level == 1 && i == 0:
			page.Title = cmp.Or(page.Title, plain(b.text, maxTitle))
		case b.level > 0:
			page.Sections = append(page.Sections, Section{Line: b.line, Level: b.level, Heading: plain(b.text, maxTitle)})
			headings = append(headings, page.Sections[last+1].Heading)
		case last < 0 && page.Lead == "":
			page.Lead = plain(b.text, maxLead)
		case last >= 0 && page.Sections[last].Opening == "":
			page.Sections[last].Opening = plain(b.text, maxOpening)
		}
		if b.level == 0 && first == "" {
			first = plain(b.text, MaxAbstract)
		}
	}
	page.Title = cmp.Or(page.Title, strings.TrimSuffix(path.Base(name), path.Ext(name)))
	page.Abstract = cmp.Or(matter.abstract(body), first, shorten(strings.Join(headings, ", "), MaxAbstract))
	return page
}

// A block is a heading or, at level 0, a run of other lines.
type block struct {
	line, level int
	text        string
}

// blocks leaves out code, comments and rules. It goes by lines, since a full parser takes
// more than linear time on some texts, and every page is read for a listing.
func blocks(body string, linesBefore int) (found []block) {
	var run []string
	var closer string // of the code or the comment that is open
	number := linesBefore
	flush := func(level int) {
		if len(run) > 0 {
			found = append(found, block{number - len(run), level, strings.Join(run, "\n")})
		}
		run = nil
	}
	for line := range strings.SplitSeq(body+"\n", "\n") {
		number++
		line = strings.TrimSpace(line)
		hashes := len(line) - len(strings.TrimLeft(line, "#"))
		switch {
		case closer != "":
			if closer == "-->" && strings.Contains(line, closer) || strings.HasPrefix(line, closer) && strings.Trim(line, closer[:1]) == "" {
				closer = ""
			}
		case strings.HasPrefix(line, "~~~"), strings.HasPrefix(line, "```") && !strings.Contains(strings.TrimLeft(line, "`"), "`"):
			flush(0)
			closer = line[:len(line)-len(strings.TrimLeft(line, line[:1]))]
		case strings.HasPrefix(line, "<!--"):
			if flush(0); !strings.Contains(line, "-->") {
				closer = "-->"
			}
		case 1 <= hashes && hashes <= 6 && strings.TrimSpace(line[hashes:]) != line[hashes:]:
			flush(0)
			found = append(found, block{number, hashes, withoutClosing(line[hashes:])})
		case len(run) == 1 && len(line) > 1 && strings.Trim(line, "=") == "":
			flush(1)
		case len(run) == 1 && len(line) > 1 && strings.Trim(line, "-") == "" && !marks().opening.MatchString(run[0]):
			flush(2)
		case strings.Trim(line, "-*_ ") == "":
			flush(0)
		default:
			run = append(run, line)
		}
	}
	return found
}

// withoutClosing takes the hashes off "Title ##", and leaves that of "C#".
func withoutClosing(heading string) string {
	if bare := strings.TrimRight(heading, "#"); strings.HasSuffix(bare, " ") {
		return bare
	}
	return heading
}

var marks = sync.OnceValue(func() (m struct{ opening, silent, link, emphasis *regexp.Regexp }) {
	m.opening = regexp.MustCompile(`(?m)^(> ?)*([-*+]|\d+[.)]) +(\[[ xX]\] +)?|^(> ?)+`)
	m.silent = regexp.MustCompile(`!\[[^\]]*\]\([^)]*\)|</?[a-z][a-z0-9]*( [^>]*)?/?>|(?m)^[-|: ]+$|^\| *| *\|$`)
	m.link = regexp.MustCompile(`\[([^\]]*)\]\([^)]*\)`)
	m.emphasis = regexp.MustCompile("\\*\\*([^*]+)\\*\\*|\\B\\*([^* ][^*]*)\\*\\B|\\b__?([^_]+)__?\\b|`([^`]+)`")
	return m
})

// plain returns the start of some Markdown as one line of words.
func plain(markdown string, most int) string {
	const bytesPerCharacter = 8 // with room for marks and addresses
	m := marks()
	text := strings.ToValidUTF8(markdown[:min(len(markdown), most*bytesPerCharacter)], "")
	text = m.link.ReplaceAllString(m.silent.ReplaceAllString(text, ""), "$1")
	text = strings.NewReplacer("\n\x00", " · ", "\x00", "").Replace(m.opening.ReplaceAllStringFunc(text, func(mark string) string {
		if strings.Trim(mark, "> ") == "" {
			return ""
		}
		return "\x00" // where an item of a list begins
	}))
	return shorten(m.emphasis.ReplaceAllString(text, "$1$2$3$4"), most)
}

// shorten ends a long text with a sentence, if one ends in its latter half.
func shorten(text string, most int) string {
	text = phrase.OneLine(text)
	clipped := phrase.Clip(text, most)
	end := 0
	for _, stop := range []string{". ", "! ", "? ", "。", "！", "？"} {
		if at := strings.LastIndex(clipped, stop); at >= 0 {
			end = max(end, at+len(stop))
		}
	}
	if clipped != text && end > len(clipped)/2 {
		return strings.TrimSpace(clipped[:end])
	}
	return clipped
}

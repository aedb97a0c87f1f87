package tui

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"steward/internal/phrase"
	"steward/protocol"
)

// A longer paste stands in the composer as a label.
const (
	pasteLines = 10
	pasteBytes = 2000
)

// A composer is where requests and commands are written.
type composer struct {
	editor
	// pastes and files are what the labels and the mentions in a draft stand for.
	pastes, files map[string]string
	// history is what was sent, oldest first, and ideas are the model's follow-ups.
	history, ideas []string
	// recalled counts from the draft: back into the history, or on into the ideas.
	recalled int
	draft    string
	menu     menu
}

// A menu is the completions of what is being typed.
type menu struct {
	rows []protocol.SlashRow
	at   int
	// moved is true once the user has chosen among the rows.
	moved bool
	// files is true if the rows are files, whose Line is their path.
	files bool
	// stale is true while the rows are those for what was typed earlier.
	stale bool
}

func (m *menu) move(by int) { m.at, m.moved = (m.at+by+len(m.rows))%len(m.rows), true }

func newComposer() composer { return composer{pastes: map[string]string{}, files: map[string]string{}} }

// unixLines gives pasted text line feeds, where a terminal sends carriage returns.
func unixLines(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\uFEFF", "").Replace(text)
}

func (c *composer) paste(text string) { c.insert(c.abridge(unixLines(text))) }

// abridge returns a short text as it is, and a label for a long one.
func (c *composer) abridge(text string) string {
	lines := strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1
	if lines <= pasteLines && len(text) <= pasteBytes {
		return text
	}
	for label, pasted := range c.pastes {
		if pasted == text {
			return label
		}
	}
	label := fmt.Sprintf("[Text %d: %s, %s]", len(c.pastes)+1, phrase.Count(lines, "line"), phrase.Bytes(int64(len(text))))
	c.pastes[label] = text
	return label
}

// expand returns a draft with its pastes in place, and the files that it still mentions.
func (c *composer) expand(draft string) (text string, files []string) {
	var pairs []string
	for label, pasted := range c.pastes {
		pairs = append(pairs, label, pasted)
	}
	rest := draft
	for _, mention := range slices.Backward(slices.Sorted(maps.Keys(c.files))) { // "@a/b" before "@a"
		if strings.Contains(rest, mention) {
			files, rest = append(files, c.files[mention]), strings.ReplaceAll(rest, mention, "")
		}
	}
	slices.Reverse(files)
	return strings.NewReplacer(pairs...).Replace(draft), files
}

// take empties the composer, and returns what it held.
func (c *composer) take() string {
	text := c.text()
	c.remember(text)
	c.editor, c.menu, c.recalled = editor{}, menu{}, 0
	return text
}

func (c *composer) remember(text string) {
	if strings.TrimSpace(text) != "" {
		c.history = append(slices.DeleteFunc(c.history, func(old string) bool { return old == text }), text)
	}
}

// restore puts drafts back, before whatever has been typed since.
func (c *composer) restore(drafts ...string) {
	if text := c.text(); text != "" {
		drafts = append(slices.Clip(drafts), text)
	}
	c.set(strings.Join(drafts, "\n"))
	c.menu = menu{}
}

// recall goes back or on by one, and keeps the draft for the way back.
func (c *composer) recall(by int) {
	if c.recalled == 0 {
		c.draft = c.text()
	}
	all := slices.Concat(c.history, []string{c.draft}, c.ideas)
	if at := len(c.history) + c.recalled + by; at >= 0 && at < len(all) {
		c.recalled += by
		c.set(all[at])
	}
}

// mention has no space before it in Chinese, so only what makes an email address rules one out.
var mention = regexp.MustCompile(`(?:^|[^\w.])([@＠]([^\s@＠]*))$`)

// mentioning returns the start of a file's name, if one ends at the caret.
func (c *composer) mentioning() (name string, ok bool) {
	if found := mention.FindStringSubmatch(c.before); found != nil {
		return found[2], true
	}
	return "", false
}

// complete takes the row that the menu is at.
func (c *composer) complete() {
	row := c.menu.rows[c.menu.at]
	if !c.menu.files {
		c.set(row.Line)
		return
	}
	c.before = strings.TrimSuffix(c.before, mention.FindStringSubmatch(c.before)[1]) + "@" + row.Label + " "
	c.files["@"+row.Label] = row.Line
}

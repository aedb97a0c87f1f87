package slash

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"steward/internal/phrase"
	"steward/protocol"
)

// mostRows limits a list of completions or of choices.
const mostRows = 50

// A choice is something that may follow a command's name.
type choice struct {
	// word is what the user types, and aliases are what they may type instead.
	word    string
	aliases []string
	detail  string
	current bool
	// partial is true if more must follow, and final if choosing it cannot be taken back.
	// From a list Enter runs neither, but for a final one that the line already spells out.
	partial, final bool
	// id is the command's own name for it, if the word is not.
	id string
}

var (
	onWords  = []string{"yes", "true", "enable", "开", "开启", "打开"}
	offWords = []string{"no", "false", "disable", "关", "关闭"}
)

// onOff returns the choices of a switch.
func onOff(isOn bool, on, off string) []choice {
	return []choice{{word: "on", aliases: onWords, detail: on, current: isOn}, {word: "off", aliases: offWords, detail: off, current: !isOn}}
}

func isCurrent(o choice) bool { return o.current }

// current returns the choice that is in force, if one is.
func current(choices []choice) choice {
	if at := slices.IndexFunc(choices, isCurrent); at >= 0 {
		return choices[at]
	}
	return choice{}
}

// numbered tells a choice from the earlier ones with the same word, which taken counts.
func (o choice) numbered(taken map[string]int) choice {
	if taken[o.word]++; taken[o.word] > 1 {
		o.word = fmt.Sprintf("%s (%d)", o.word, taken[o.word])
	}
	return o
}

// fold makes alike what users type in different ways: letter case, quotation marks, and what parts words.
func fold(text string) string {
	parts := func(r rune) bool { return strings.ContainsRune(" \t\r\n\u00a0\u3000_-", r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(unquote(text)), parts), " ")
}

// unquote takes off the quotation marks that a shell would have needed.
func unquote(text string) string {
	for _, marks := range [][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}} {
		if inner, opens := strings.CutPrefix(text, marks[0]); opens && strings.HasSuffix(inner, marks[1]) {
			if inner = strings.TrimSuffix(inner, marks[1]); !strings.Contains(inner, marks[1]) {
				return inner
			}
		}
	}
	return text
}

// cut parts the first word from the rest.
func cut(text string) (first, rest string) {
	if words := strings.Fields(text); len(words) > 0 {
		first = words[0]
	}
	return first, strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(text), first))
}

// A fit is how well some text names a choice. A lower one is better.
type fit int

const (
	exactly fit = iota
	whole
	atStart
	within
	notAtAll
)

func (o choice) fit(typed string) fit {
	word, folded := fold(o.word), fold(typed)
	switch {
	case o.word == typed, phrase.Visible(o.word) == typed: // as a row's line has it
		return exactly
	case word == folded, slices.ContainsFunc(o.aliases, func(alias string) bool { return fold(alias) == folded }):
		return whole
	case folded == "" && typed != "":
		return notAtAll
	case strings.HasPrefix(word, folded):
		return atStart
	case o.id != "" && strings.Contains(word, folded): // only a name is known by its middle
		return within
	}
	return notAtAll
}

// fitting returns the choices that some text may stand for, the best first.
func fitting(choices []choice, typed string) []choice {
	found := slices.DeleteFunc(slices.Clone(choices), func(o choice) bool { return o.fit(typed) == notAtAll })
	slices.SortStableFunc(found, func(a, b choice) int { return cmp.Compare(a.fit(typed), b.fit(typed)) })
	return found
}

// named returns the choice whose whole word some text is. It is for commands that take free text too.
func named(choices []choice, typed string) (choice, bool) {
	if found := fitting(choices, typed); len(found) > 0 && found[0].fit(typed) <= whole {
		return found[0], true
	}
	return choice{}, false
}

// pick returns the one choice that some text fits best, or says which there are.
func (c *call) pick(choices []choice, typed string) (choice, error) {
	found := fitting(choices, typed)
	if len(found) == 0 {
		return choice{}, protocol.Errorf(protocol.CodeInvalid, "/%s knows no “%s”. Its choices are %s.", c.Command, shown(typed), words(choices))
	}
	best := found[0].fit(typed)
	if found = slices.DeleteFunc(found, func(o choice) bool { return o.fit(typed) > best }); len(found) > 1 {
		return choice{}, protocol.Errorf(protocol.CodeInvalid, "“%s” fits %s. Type more of the one that you mean.", shown(typed), words(found))
	}
	return found[0], nil
}

// readSwitch returns where the text puts a switch. Without text, it returns where the switch is, and offers both sides.
func (c *call) readSwitch(sides func(*call) ([]choice, error)) (on bool, err error) {
	choices, err := sides(c)
	chosen := current(choices)
	if c.text == "" {
		c.offer(choices)
	} else if err == nil {
		chosen, err = c.pick(choices, c.text)
	}
	return chosen.word == "on", err
}

// shown returns a user's or a server's text as part of a sentence.
func shown(text string) string { return phrase.Visible(phrase.Clip(text, 80)) }

func words(choices []choice) string {
	var all []string
	for _, o := range choices {
		all = append(all, shown(o.word))
	}
	return phrase.List(phrase.Some(all, 8))
}

// offer adds a row for each choice.
func (c *call) offer(choices []choice) { c.offerAs(c.Command, choices) }

// offerAs is [call.offer] for the choices of another command.
func (c *call) offerAs(name string, choices []choice) {
	for _, o := range choices[:min(len(choices), mostRows)] {
		row := protocol.SlashRow{Label: o.word, Detail: o.detail, Current: o.current, Line: "/" + name + " " + c.lead + o.word}
		row.Ready = !o.partial && (!o.final || o.fit(c.text) <= whole)
		if o.partial {
			row.Line += " "
		}
		c.Rows = append(c.Rows, row)
	}
}

// Package act uses a page as a person would, with the mouse and the keyboard.
//
// A [Move] is what the model asks for. A [Planner] makes a [Step] of it, which is what a card shows: the element,
// its site, and the form that it would submit. [Perform] does that and no more.
package act

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/webpage"
)

// The limits of one call.
const (
	MaxText        = 20_000
	MaxUploadBytes = 100_000_000
)

// A Verb is a kind of move, as a card names it.
type Verb string

// The verbs.
const (
	Click  Verb = "click"
	Hover  Verb = "hover"
	Type   Verb = "type"
	Fill   Verb = "fill"
	Press  Verb = "press"
	Select Verb = "select"
	Upload Verb = "upload"
)

// A Move is one thing to do to one element.
type Move struct {
	Verb Verb
	// Query may be empty for [Press], which then goes to the element that has the focus.
	Query webpage.Query
	// Values are the one text to type or fill in, the keys to press, or the options to select.
	Values []string
	// Append has typed text go after what the field holds.
	Append bool
	// Files are for [Upload].
	Files []File
	// Submit asks for the element's form to be submitted, by the page's script or, if a field is changed, by Steward.
	Submit bool
	// Download is true of a click that fetches a file.
	Download bool
}

// A File is one to upload.
type File struct {
	// Path is as the model wrote it.
	Path, Name string
	Size       int64
	Digest     [32]byte
}

// Payload is all that the move tells the page.
func (m Move) Payload() string {
	lines := m.Values
	for _, file := range m.Files {
		lines = append(lines, fmt.Sprintf("%s (%s)", file.Name, phrase.Bytes(file.Size)))
	}
	if m.Verb == Press {
		return strings.Join(lines, " ")
	}
	return strings.Join(lines, "\n")
}

// check refuses a move that no page could take.
func (m Move) check() error {
	if m.Query.Ref+m.Query.Selector+strings.TrimSpace(m.Query.Text) == "" && m.Verb != Press {
		return i18n.New("name the element by its ref, its text or a selector")
	}
	if utf8.RuneCountInString(m.Payload()) > MaxText {
		return i18n.Errorf("at most %d characters can be put into a page at once", MaxText)
	}
	for _, value := range m.Values {
		if m.Verb == Press {
			if _, err := parseChord(value); err != nil {
				return err
			}
		} else if strings.ContainsFunc(value, func(r rune) bool { return unicode.IsControl(r) && !strings.ContainsRune("\t\r\n", r) }) {
			return i18n.Errorf("the text holds a control character%s", i18n.ForModel("; press keys with keyboard_input"))
		}
	}
	return nil
}

// text is what is typed or filled in, with its lines ended in one way.
func (m Move) text() string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.Join(m.Values, "\n"))
}

// gesture is what the move does that may submit a form by the rules of HTML, as the sentry names it.
// What a later key does depends on the earlier ones, so the guard catches that.
func (m Move) gesture() string {
	switch {
	case m.Verb == Click:
		return "click"
	case (m.Verb == Type || m.Verb == Fill) && strings.HasSuffix(m.text(), "\n"):
		return "Enter"
	case m.Verb == Press:
		if first, _ := parseChord(m.Values[0]); first.key.Key == "Enter" || first.key.Key == " " {
			return first.key.Key
		}
	}
	return ""
}

// edits reports whether the move sets a field.
func (m Move) edits() bool {
	return m.Verb == Type || m.Verb == Fill || m.Verb == Select || m.Verb == Upload
}

func (m Move) focused() bool { return m.Query == webpage.Query{} }

package plugins

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"steward/internal/browser"
	"steward/internal/capability"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/webpage"
	"steward/protocol"
)

// frameArgs are those of a capability that reads the page, or a frame of another site.
type frameArgs struct {
	Frame  string `json:"frame,omitempty"`
	Offset int    `json:"offset,omitempty" jsonschema:"minimum=0"`
}

func (a frameArgs) frame() string { return a.Frame }

// partArgs narrow a reading to one element.
type partArgs struct {
	Within string `json:"within,omitempty" jsonschema_description:"A ref or CSS selector"`
}

var refPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\[[a-z]{5}\d+\]|[a-z]{5}\d+)$`) })

func (a partArgs) query() webpage.Query {
	if refPattern().MatchString(a.Within) {
		return webpage.Query{Ref: a.Within}
	}
	return webpage.Query{Selector: a.Within}
}

// read returns the element that is meant, in the page or a frame as it is now.
func (a partArgs) read(ctx context.Context, tab *browser.Page, frame string) (*webpage.Element, error) {
	s, err := tab.Reader(frame).Snapshot(ctx)
	switch {
	case err != nil:
		return nil, err
	case a.Within == "":
		return s.Top().Root, nil
	}
	return s.Find(ctx, a.query())
}

// pageReader describes a capability that only reads the browser's page.
func pageReader(name, description string, title, about i18n.Message) capability.Descriptor {
	return capability.Descriptor{
		Name: name, Description: description, Title: title, About: about, Manual: "browser.md#reading-a-page",
		Group: capability.Browser, Effects: kinds{protocol.EffectSend}, Looks: true,
	}
}

func preparePageRead[A interface{ frame() string }](_ capability.View, args A) (effects, error) {
	return effects{capability.Browse(capability.BrowserStep{Action: protocol.ActionRead, Frame: args.frame()})}, nil
}

// fromPage is the result that shows text from an element, under the title and address of its frame.
func fromPage(e *webpage.Element, text string) capability.Result {
	f := e.Frame
	return capability.Result{
		Text:   fmt.Sprintf("%q at %s\n%s", phrase.Clip(f.Title, 200), phrase.Clip(f.URL, 500), text),
		Source: addressOf(f), Links: e.Addresses(),
	}
}

// citable lets text that a result shows be quoted from the page that e is in.
func citable(result capability.Result, e *webpage.Element, text string) capability.Result {
	pages := []document.Page{{Number: 1, Label: phrase.Clip(e.Frame.Title, 200), Text: text}}
	result.Read = &capability.Reading{Path: result.Source, Pages: pages}
	return result
}

// addressOf passes over the frames that have no address, since their parent wrote them.
func addressOf(f *webpage.Frame) string {
	for !strings.HasPrefix(f.URL, "http") {
		if f.Owner == nil {
			return f.Origin
		}
		f = f.Owner.Frame
	}
	return f.URL
}

// fill adds lines from its offset on, none longer than a page.
func (p *page) fill(lines []string) *page {
	room := p.room
	for _, line := range lines[min(p.offset, len(lines)):] {
		if len(line) > room {
			line = strings.ToValidUTF8(line[:room], "") + "…"
		}
		if !p.add(line) {
			break
		}
	}
	return p
}

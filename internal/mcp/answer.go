package mcp

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"steward/internal/i18n"
	"steward/internal/phrase"
)

const (
	maxAnswerBytes = 2 << 20
	maxImages      = 4
	// keptAnswers is how many long answers can still be paged through.
	keptAnswers = 16
)

// An Answer is what a tool gave back.
type Answer struct {
	Text string
	// Images are as the server sent them. Nothing has checked that they are any.
	Images [][]byte
	// Failed is true if the tool says so. Text then says why.
	Failed bool
}

func (l *link) readAnswer(result *sdk.CallToolResult) Answer {
	a := Answer{Failed: result.IsError}
	var parts []string
	hasText := false
	binary := func(what, mediaType string, data []byte) {
		shown := "which cannot be shown"
		if strings.HasPrefix(mediaType, "image/") && len(a.Images) < maxImages {
			a.Images, shown = append(a.Images, data), fmt.Sprintf("image %d below", len(a.Images)+1)
		}
		parts = append(parts, fmt.Sprintf("(%s: %.60s, %s, %s)", what, mediaType, phrase.Bytes(int64(len(data))), shown))
	}
	for _, content := range result.Content {
		switch c := content.(type) {
		case *sdk.TextContent:
			parts, hasText = append(parts, c.Text), hasText || c.Text != ""
		case *sdk.ImageContent:
			binary("An image", c.MIMEType, c.Data)
		case *sdk.AudioContent:
			binary("A sound", c.MIMEType, c.Data)
		case *sdk.ResourceLink:
			parts = append(parts, strings.TrimSpace(fmt.Sprintf("Link: %s <%s> %s", cmp.Or(c.Title, c.Name), c.URI, c.Description)))
		case *sdk.EmbeddedResource:
			r := cmp.Or(c.Resource, &sdk.ResourceContents{})
			if utf8.Valid(r.Blob) && !bytes.ContainsRune(r.Blob, 0) {
				parts = append(parts, fmt.Sprintf("Resource <%s>:\n%s%s", r.URI, r.Text, r.Blob))
			} else {
				binary("Resource <"+r.URI+">", r.MIMEType, r.Blob)
			}
		}
	}
	// A server is to repeat structured content as text, but some only sum it up there.
	if structured := compact(result.StructuredContent); result.StructuredContent != nil &&
		(!hasText || len(a.Images) == 0 && len(structured) > 2*len(strings.Join(parts, ""))+100) {
		parts = append(parts, structured)
	}
	a.Text = cmp.Or(l.secrets.redact(strings.Join(parts, "\n")), "(The answer is empty.)")
	if len(a.Text) > maxAnswerBytes {
		a.Text = strings.ToValidUTF8(a.Text[:maxAnswerBytes], "") + fmt.Sprintf("\n(The rest, past %d MiB, is lost. Ask for less.)", maxAnswerBytes>>20)
	}
	return a
}

// answers are the latest that took more than a page. Asking the server again for the rest would repeat the call.
type answers struct {
	mu   sync.Mutex
	kept []longAnswer
}

type longAnswer struct {
	id, conversation, server string
	pages                    []string
}

// FirstPage returns as much of an answer's text as fits in size bytes, and keeps the rest for that conversation.
func (s Server) FirstPage(conversation, text string, size int) string {
	a := longAnswer{id: strings.ToLower(rand.Text()[:8]), conversation: conversation, server: s.Name}
	for len(text) > size {
		cut := size
		for !utf8.RuneStart(text[cut]) && cut > size-utf8.UTFMax {
			cut--
		}
		if line := strings.LastIndexByte(text[:cut], '\n'); line > size/2 {
			cut = line + 1
		}
		a.pages, text = append(a.pages, text[:cut]), text[cut:]
	}
	if a.pages = append(a.pages, text); len(a.pages) > 1 {
		all := &s.link.hub.answers
		all.mu.Lock()
		defer all.mu.Unlock()
		all.kept = append(slices.Delete(all.kept, 0, max(len(all.kept)+1-keptAnswers, 0)), a)
	}
	return s.page(a, 1)
}

// Page returns a page of an answer that [Server.FirstPage] kept, counted from 1.
func (s Server) Page(conversation, id string, number int) (string, error) {
	all := &s.link.hub.answers
	all.mu.Lock()
	defer all.mu.Unlock()
	at := slices.IndexFunc(all.kept, func(a longAnswer) bool { return a.id == id && a.conversation == conversation && a.server == s.Name })
	if at < 0 {
		return "", i18n.New("that answer is no longer kept")
	}
	if pages := len(all.kept[at].pages); number < 1 || number > pages {
		return "", i18n.Errorf("that answer has only %s", phrase.Counted(pages, "page"))
	}
	return s.page(all.kept[at], number), nil
}

func (s Server) page(a longAnswer, number int) string {
	if number == len(a.pages) {
		return a.pages[number-1]
	}
	const more = "%s\n[Page %d of %d. For the next, call %s with id %q and page %d.]"
	return fmt.Sprintf(more, a.pages[number-1], number, len(a.pages), s.pagerName(), a.id, number+1)
}

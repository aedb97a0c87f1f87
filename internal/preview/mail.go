package preview

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/emersion/go-message/mail"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

// A label is the name under which a header or a property is shown.
type label struct {
	key  string
	name i18n.Message
}

// message shows whom an email is for, what it says and what goes with it.
func message(_ context.Context, file File) (*protocol.Preview, error) {
	reader, err := mail.CreateReader(io.NewSectionReader(file.File, 0, file.Size))
	if err != nil {
		return nil, err
	}
	subject, _ := reader.Header.Subject() // as it is written, if it cannot be decoded
	entry := protocol.Entry{Title: cmp.Or(subject, i18n.Text("No subject"))}
	labels := []label{{key: "From", name: "From"}, {key: "To", name: "To"}, {key: "Cc", name: "Cc"}, {key: "Bcc", name: "Bcc"}, {key: "Reply-To", name: "Reply to"}}
	for _, l := range labels {
		for fields := reader.Header.FieldsByKey(l.key); fields.Next(); {
			value, _ := fields.Text() // likewise
			entry.Fields = append(entry.Fields, protocol.Field{Name: l.name.String(), Value: unbracket(value)})
		}
	}
	p := &protocol.Preview{Kind: protocol.PreviewMail}
	var plain, html []string
	for {
		part, err := reader.NextPart()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(part.Body)
		if err != nil {
			return nil, err
		}
		text := strings.TrimSpace(strings.ReplaceAll(string(content), "\r\n", "\n"))
		switch kind, name := describe(part.Header); {
		case name == "" && kind == "text/plain":
			plain = append(plain, text)
		case name == "" && kind == "text/html":
			html = append(html, text)
		default:
			value := cmp.Or(name, kind) + " (" + phrase.Bytes(int64(len(content))) + ")"
			entry.Fields = append(entry.Fields, protocol.Field{Name: i18n.Text("Attachment"), Value: value})
		}
	}
	if plain != nil && html != nil {
		html, p.Notes = nil, []string{leftOut(i18n.Text("the HTML version of its text"))}
	}
	entry.Body = strings.Join(slices.Concat(plain, html), "\n\n")
	p.Entries = []protocol.Entry{entry}
	return p, nil
}

// unbracket takes the angle brackets off each address that has no name before it.
func unbracket(addresses string) string {
	list := strings.Split(addresses, ", ")
	for i, address := range list {
		if inner, ok := strings.CutPrefix(address, "<"); ok && strings.HasSuffix(inner, ">") {
			list[i] = strings.TrimSuffix(inner, ">")
		}
	}
	return strings.Join(list, ", ")
}

// describe returns a part's media type, and its file name if it has one.
func describe(header mail.PartHeader) (kind, name string) {
	switch header := header.(type) {
	case *mail.AttachmentHeader:
		kind, _, _ = header.ContentType()
		name, _ = header.Filename()
	case *mail.InlineHeader:
		kind, _, _ = header.ContentType()
	}
	return cmp.Or(kind, "text/plain"), name
}

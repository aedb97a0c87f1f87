package draft

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/mail"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/emersion/go-message"
	"github.com/gabriel-vasile/mimetype"
	"golang.org/x/net/idna"

	"steward/internal/i18n"
)

const (
	// maxAttachedBytes is what the large mail services take.
	maxAttachedBytes = 25 << 20
	maxAttachments   = 100
	maxRecipients    = 500
	maxFieldBytes    = 900
)

// A Message is an email. Each address is as people write one, with or without a name.
type Message struct {
	To, Cc, Bcc   []string
	Subject, Body string
	Attachments   []Attachment
}

// An Attachment is a file, by the name that the recipient sees.
type Attachment struct {
	Name    string
	Content *io.SectionReader
}

// Mail returns an EML file that mail programs open as a draft. It has no sender, date or id: they add those.
func Mail(m Message) ([]byte, error) {
	header, err := m.header()
	if err != nil {
		return nil, err
	}
	var size int64
	for _, a := range m.Attachments {
		size += a.Content.Size()
	}
	if size > maxAttachedBytes || len(m.Attachments) > maxAttachments {
		return nil, i18n.Errorf("the attachments are more than the limit of %d files or %d MB; attach fewer, or a ZIP archive", maxAttachments, maxAttachedBytes>>20)
	}
	var b bytes.Buffer
	create := func(h message.Header) (*message.Writer, error) { return message.CreateWriter(&b, h) }
	if len(m.Attachments) == 0 {
		err = writeBody(create, header, m.Body)
		return b.Bytes(), err
	}
	// Neither quoted-printable nor base64 can hold "=_".
	header.SetContentType("multipart/mixed", map[string]string{"boundary": fmt.Sprintf("=_%.12x", sha256.Sum256([]byte(m.Body)))})
	w, err := create(header)
	if err != nil {
		return nil, err
	}
	if err := writeBody(w.CreatePart, message.Header{}, m.Body); err != nil {
		return nil, err
	}
	for _, a := range m.Attachments {
		if err := a.write(w.CreatePart); err != nil {
			return nil, i18n.Errorf("cannot read %s: %w", a.Name, err)
		}
	}
	err = w.Close()
	return b.Bytes(), err
}

func (m Message) header() (h message.Header, err error) {
	subject := oneLine(m.Subject)
	if len(subject) > maxFieldBytes || len(m.To)+len(m.Cc)+len(m.Bcc) > maxRecipients {
		return h, i18n.Errorf("an email may have a subject of %d bytes and %d recipients at most", maxFieldBytes, maxRecipients)
	}
	// The fields are written in reverse.
	h.Set("X-Unsent", "1")
	h.Set("Subject", encodeText(subject))
	for i, entries := range [][]string{m.Bcc, m.Cc, m.To} {
		var list []string
		for _, entry := range entries {
			addresses, err := parseAddresses(entry)
			if err != nil {
				return h, i18n.Errorf("%.100q is not an email address; write it as ann@example.com or Ann Lee <ann@example.com>", entry)
			}
			list = append(list, addresses...)
		}
		if len(list) > 0 {
			h.Set([]string{"Bcc", "Cc", "To"}[i], strings.Join(list, ", "))
		}
	}
	return h, nil
}

func oneLine(text string) string { return strings.Join(strings.Fields(legible(text)), " ") }

// encodeText gives words short enough for a line each. Unlike package mime, it also encodes text
// that merely looks encoded, which the reader would decode.
func encodeText(text string) string {
	if utf8.RuneCountInString(text) == len(text) && !strings.Contains(text, "=?") {
		return text
	}
	var words []string
	for some := range slices.Chunk([]rune(text), 9) {
		words = append(words, "=?utf-8?b?"+base64.StdEncoding.EncodeToString([]byte(string(some)))+"?=")
	}
	return strings.Join(words, " ")
}

// parseAddresses returns the addresses of an entry, which may be blank, as a header has them.
func parseAddresses(entry string) (spelled []string, err error) {
	if entry = strings.Trim(entry, " \t\r\n,;"); entry == "" {
		return nil, nil
	}
	if name, rest, named := strings.Cut(entry, "<"); named && !strings.ContainsAny(name, `@"`) {
		entry = `"` + strings.TrimSpace(name) + `" <` + rest // as in Lee, Ann <ann@example.com>
	}
	list, err := mail.ParseAddressList(strings.ReplaceAll(entry, ";", ","))
	if err != nil {
		return nil, err
	}
	for _, a := range list {
		at := strings.LastIndexByte(a.Address, '@') + 1
		domain, err := idna.ToASCII(strings.ToLower(a.Address[at:]))
		if err != nil || len(a.Name+a.Address) > maxFieldBytes/3 || strings.ContainsFunc(entry, unicode.IsControl) {
			return nil, errors.New("not an address")
		}
		a.Name, a.Address = oneLine(a.Name), a.Address[:at]+domain
		spelled = append(spelled, a.String())
	}
	return spelled, nil
}

// A creator starts a message, or a part of one.
type creator func(message.Header) (*message.Writer, error)

func (create creator) write(h message.Header, content []byte) error {
	w, err := create(h)
	if err != nil {
		return err
	}
	if _, err := w.Write(content); err != nil {
		return err
	}
	return w.Close()
}

func writeBody(create creator, h message.Header, body string) error {
	h.SetContentType("text/plain", map[string]string{"charset": "utf-8"})
	h.Set("Content-Transfer-Encoding", "quoted-printable")
	return create.write(h, []byte(strings.TrimRight(legible(body), "\n")+"\n"))
}

func (a Attachment) write(create creator) error {
	content, err := io.ReadAll(io.NewSectionReader(a.Content, 0, a.Content.Size()))
	if err != nil {
		return err
	}
	kind, _, _ := strings.Cut(mimetype.Detect(content).String(), ";")
	if strings.HasPrefix(kind, "message/") || strings.HasPrefix(kind, "multipart/") {
		kind = "application/octet-stream" // since those may not be in base64
	}
	// Older programs take the name from the type, in an encoding that the standard does not allow there.
	var h message.Header
	h.Set("Content-Transfer-Encoding", "base64")
	h.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": oneLine(a.Name)}))
	h.SetContentType(kind, map[string]string{"name": oneLine(a.Name)})
	return create.write(h, content)
}

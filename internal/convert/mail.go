package convert

import (
	"cmp"
	"context"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/emersion/go-message"
	"golang.org/x/net/html/charset"

	"steward/internal/i18n"
)

const (
	// maxMailBytes is above what any mail service carries.
	maxMailBytes = 200e6
	maxMailParts = 2000
	maxMailDepth = 20
)

var (
	errMailSize = i18n.Errorf("it is larger than the limit of %d MB for a message; save it without its attachments",
		int(maxMailBytes/1e6))
	errMailParts = i18n.Errorf("it has more than the limit of %d parts, or of %d within each other; save it as PDF",
		maxMailParts, maxMailDepth)
	errMail = i18n.New("it is a message that is damaged or cut short; save it again from the mail program")
)

// EML converts a mail message, or a web page that was saved as one file (MHTML).
func EML(ctx context.Context, file io.Reader, size int64) (Text, error) {
	if size > maxMailBytes {
		return Text{}, errMailSize
	}
	j := &job{ctx: ctx}
	subject, f := j.message(watchedReader{file, j}, 0)
	return j.result(subject, f.pages())
}

// A mail is a message while its parts are read.
type mail struct {
	*job
	attachments flow
}

// message returns a message's headers, a list of its attachments and its body.
func (j *job) message(r io.Reader, depth int) (subject string, f flow) {
	entity, _ := message.Read(withoutPreamble(&lineFeeds{Reader: r})) // it also gives one whose character set it does not know
	if entity == nil {
		j.fail(errMail)
		return "", nil
	}
	var lines []string
	for _, name := range []string{"From", "To", "Cc", "Bcc", "Reply-To", "Date", "Subject"} {
		if value := headerText(strings.Join(entity.Header.Values(name), ", ")); value != "" && j.spend(len(value)) {
			lines = append(lines, name+": "+value)
		}
	}
	if len(lines) > 0 {
		f = flow{{text: strings.Join(lines, "\n")}}
	}
	m := mail{job: j}
	body := m.part(entity, depth)
	return headerText(entity.Header.Get("Subject")), slices.Concat(f, m.attachments, body)
}

func headerText(raw string) string {
	decoder := mime.WordDecoder{CharsetReader: charset.NewReaderLabel}
	if text, err := decoder.DecodeHeader(raw); err == nil {
		raw = text
	}
	return oneLine(decode([]byte(raw), "text/plain"))
}

func (m *mail) part(entity *message.Entity, depth int) flow {
	if m.parts++; m.parts > maxMailParts || depth > maxMailDepth {
		m.fail(errMailParts)
		return nil
	}
	kind, params := withParameters(cmp.Or(entity.Header.Get("Content-Type"), "text/plain"))
	disposition, about := withParameters(entity.Header.Get("Content-Disposition"))
	name := headerText(cmp.Or(about["filename"], params["name"]))
	switch {
	case kind == "multipart/encrypted" || strings.HasSuffix(kind, "pkcs7-mime"):
		return m.aside("The rest is encrypted or sealed, and only a mail program can open it", "")
	case strings.HasPrefix(kind, "multipart/"):
		return m.multipart(entity.Body, kind, params["boundary"], depth)
	case kind == "message/rfc822":
		_, inner := m.message(entity.Body, depth+1)
		return slices.Concat(m.aside("Attached message", name), inner, m.aside("End of attached message", ""))
	case (kind == "text/plain" || kind == "text/html") && disposition != "attachment" && (name == "" || depth == 0):
		return m.body(entity, kind, params)
	}
	size, _ := io.Copy(io.Discard, entity.Body) // if it is cut short, asking for the next part fails
	if name != "" || entity.Header.Get("Content-Location") == "" {
		details := "(" + kind + ", " + humanize.Bytes(uint64(size)) + ")"
		m.attachments = append(m.attachments, m.aside("Attachment, not read", name+" "+details)...)
	}
	return nil
}

// multipart takes the last of alternatives that has words, as a mail program shows it. That is usually the HTML.
func (m *mail) multipart(body io.Reader, kind, boundary string, depth int) (f flow) {
	// The standard library's reader limits a part's headers, but takes a message that is cut within them for a whole one.
	end := &lookout{sought: []byte("--" + boundary + "--")}
	parts := multipart.NewReader(io.TeeReader(body, end), boundary)
	for m.going() {
		next, err := parts.NextRawPart()
		if errors.Is(err, io.EOF) && end.seen {
			return f
		} else if err != nil {
			break
		}
		entity, _ := message.New(message.HeaderFromMap(next.Header), next) // what it cannot decode, it leaves as it is
		content := m.part(entity, depth+1)
		if kind != "multipart/alternative" {
			f = append(f, content...)
		} else if len(f) == 0 || (cell{content: content}).hasWords() {
			f = content
		}
	}
	m.fail(errMail)
	return nil
}

func (m *mail) body(entity *message.Entity, kind string, params map[string]string) flow {
	data, err := io.ReadAll(io.LimitReader(entity.Body, maxMarkupBytes+1))
	if !m.admit(int64(len(data))) || err != nil {
		m.fail(errMail)
		return nil
	}
	// The library leaves the bytes as they are, since it is given no character sets. Much that is labelled ASCII is not.
	contentType := kind
	if label := params["charset"]; label != "" && !strings.EqualFold(label, "us-ascii") {
		contentType += "; charset=" + label
	}
	text := decode(data, contentType)
	if kind == "text/html" {
		_, _ = tagCounter{m.job}.Write(data) // which fails the job
		_, f := m.webPage(text)
		return f
	}
	if strings.EqualFold(params["format"], "flowed") {
		text = reflow(text, strings.EqualFold(params["delsp"], "yes"))
	}
	return m.verbatim(text)
}

// reflow joins the lines that the sender's program wrapped, which end in a space (RFC 3676).
func reflow(text string, dropSpace bool) string {
	var joined strings.Builder
	wrapped, quotes := false, ""
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		words := strings.TrimLeft(line, ">")
		marks := line[:len(line)-len(words)]
		words = strings.TrimPrefix(words, " ")
		if !wrapped || marks != quotes {
			if joined.WriteString("\n" + marks); marks != "" {
				joined.WriteByte(' ')
			}
		}
		if wrapped, quotes = strings.HasSuffix(words, " ") && words != "-- ", marks; wrapped && dropSpace {
			words = words[:len(words)-1]
		}
		joined.WriteString(words)
	}
	return joined.String()
}

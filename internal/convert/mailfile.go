package convert

import (
	"bufio"
	"bytes"
	"io"
	"maps"
	"mime"
	"net/url"
	"slices"
	"strings"
)

// withoutPreamble drops what editors and mailboxes put before the first header.
func withoutPreamble(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	start, _ := buffered.Peek(buffered.Size())
	_, _ = buffered.Discard(len(start) - len(trimPreamble(string(start))))
	return buffered
}

func trimPreamble(text string) string {
	text = strings.TrimLeft(text, "\uFEFF\n")
	if strings.HasPrefix(text, "From ") {
		_, text, _ = strings.Cut(text, "\n")
	}
	return text
}

// IsMail reports whether a file that starts with head starts with a message's headers.
func IsMail(head []byte) bool {
	known := false
	for line := range strings.Lines(trimPreamble(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(head)))) {
		name, _, colon := strings.Cut(line, ":")
		switch {
		case line == "\n":
			return known
		case line[0] == ' ' || line[0] == '\t' || !strings.HasSuffix(line, "\n"):
		case !colon || strings.Contains(name, " "):
			return false
		}
		known = known || slices.Contains([]string{"from", "to", "subject", "received", "mime-version"}, strings.ToLower(name))
	}
	return known
}

// withParameters splits a header such as Content-Type. Like a mail program, it takes
// a value that lacks its quotation marks, and a name in any character set.
func withParameters(header string) (kind string, params map[string]string) {
	kind, rest, _ := strings.Cut(header, ";")
	params = map[string]string{}
	for param := range strings.SplitSeq(rest, ";") {
		name, value, _ := strings.Cut(param, "=")
		name, extended := strings.CutSuffix(strings.ToLower(strings.TrimSpace(name)), "*")
		if value = strings.Trim(value, " \t\""); !extended {
			params[name] = value
		} else if fields := strings.SplitN(value, "'", 3); len(fields) == 3 { // character set, language, text
			text, _ := url.PathUnescape(fields[2])
			params[name] = decode([]byte(text), "text/plain; charset="+fields[0])
		}
	}
	_, exact, _ := mime.ParseMediaType(header)
	maps.Copy(params, exact)
	return strings.ToLower(strings.TrimSpace(kind)), params
}

// lineFeeds ends every line with LF, since a boundary is missed if its line ends otherwise than the first one's.
type lineFeeds struct {
	io.Reader
	last byte
}

func (l *lineFeeds) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	kept := p[:0]
	for _, b := range p[:n] {
		if b == '\r' {
			kept = append(kept, '\n')
		} else if b != '\n' || l.last != '\r' {
			kept = append(kept, b)
		}
		l.last = b
	}
	return len(kept), err
}

// A lookout tells whether some bytes were among those written to it.
type lookout struct {
	sought, last []byte
	seen         bool
}

func (l *lookout) Write(p []byte) (int, error) {
	l.last = append(l.last, p...)
	l.seen = l.seen || bytes.Contains(l.last, l.sought)
	l.last = l.last[max(len(l.last)-len(l.sought), 0):]
	return len(p), nil
}

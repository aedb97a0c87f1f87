// Package textedit reads, edits and compares users' text files as they are
// really saved: UTF-8 with or without a byte order mark, UTF-16 with one, or
// Windows-1252, with LF, CRLF or CR line endings in any mix.
//
// Its errors are clauses for the user or the model, and leave out the file's name.
package textedit

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrBinary reports a file that does not hold text.
var ErrBinary = errors.New("it is not a plain text file; if it should be, save it again as UTF-8")

// sampleSize is how many bytes decide whether a file is text, and in which encoding.
const sampleSize = 8 << 10

// A charset is one way to save text.
type charset struct {
	encoding.Encoding // neither expects nor writes the byte order mark

	name   string
	bom    string
	cr, lf string
}

var (
	plainUTF8   = &charset{unicode.UTF8, "UTF-8", "", "\r", "\n"}
	windows1252 = &charset{charmap.Windows1252, "Windows-1252", "", "\r", "\n"}
	marked      = []*charset{
		{unicode.UTF8, "UTF-8 with BOM", "\xef\xbb\xbf", "\r", "\n"},
		{unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "UTF-16 LE", "\xff\xfe", "\r\x00", "\n\x00"},
		{unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "UTF-16 BE", "\xfe\xff", "\x00\r", "\x00\n"},
	}
)

// NewReader returns the text of r as UTF-8 without a byte order mark, or
// ErrBinary. Bytes that the encoding does not define become U+FFFD.
func NewReader(r io.Reader) (io.Reader, error) {
	src := bufio.NewReaderSize(r, sampleSize)
	head, err := peek(src)
	if err != nil {
		return nil, err
	}
	cs, err := declared(head)
	if err != nil {
		return nil, err
	}
	if cs == nil {
		return &unmarkedReader{src: src}, nil
	}
	if _, err := src.Discard(len(cs.bom)); err != nil {
		return nil, err
	}
	return transform.NewReader(src, cs.NewDecoder()), nil
}

// Decode returns the text that NewReader reads from data.
func Decode(data []byte) (string, error) {
	cs, err := charsetOf(data)
	if err != nil {
		return "", err
	}
	return cs.decode(data[len(cs.bom):]), nil
}

func (cs *charset) decode(body []byte) string {
	text, _ := cs.NewDecoder().Bytes(body) // decoders substitute, and never fail
	return string(text)
}

func charsetOf(data []byte) (*charset, error) {
	cs, err := declared(data[:min(len(data), sampleSize)])
	if cs != nil || err != nil {
		return cs, err
	}
	rest := data[asciiPrefix(data):]
	return undeclared(rest[:min(len(rest), sampleSize)]), nil
}

// declared returns the charset that a byte order mark names, or nil without one.
// As in git, a NUL near the start marks a binary. A PDF need not have one.
func declared(head []byte) (*charset, error) {
	var found *charset
	for _, cs := range marked {
		if body, ok := bytes.CutPrefix(head, []byte(cs.bom)); ok {
			found, head = cs, []byte(cs.decode(body))
			break
		}
	}
	if bytes.IndexByte(head, 0) >= 0 || bytes.HasPrefix(head, []byte("%PDF-")) {
		return nil, ErrBinary
	}
	return found, nil
}

// undeclared returns the charset of a sample that starts at a file's first
// byte beyond ASCII, and may end within a character.
func undeclared(sample []byte) *charset {
	valid, _, err := encoding.UTF8Validator.Transform(make([]byte, len(sample)), sample, false)
	if len(sample) == 0 || valid > 0 && !errors.Is(err, encoding.ErrInvalidUTF8) {
		return plainUTF8
	}
	return windows1252
}

// An unmarkedReader passes ASCII through, which both of its charsets share, and
// so chooses between them only where they first differ, however late that is.
type unmarkedReader struct {
	src     *bufio.Reader
	decoded io.Reader
}

func (u *unmarkedReader) Read(p []byte) (int, error) {
	if u.decoded != nil {
		return u.decoded.Read(p)
	}
	sample, err := peek(u.src)
	if err != nil {
		return 0, err
	}
	if len(sample) == 0 {
		return 0, io.EOF
	}
	if sample[0] < utf8.RuneSelf {
		return u.src.Read(p[:asciiPrefix(sample[:min(len(sample), len(p))])])
	}
	u.decoded = transform.NewReader(u.src, undeclared(sample).NewDecoder())
	return u.decoded.Read(p)
}

func peek(src *bufio.Reader) ([]byte, error) {
	sample, err := src.Peek(sampleSize)
	if errors.Is(err, io.EOF) {
		return sample, nil
	}
	return sample, err
}

func asciiPrefix(data []byte) int {
	if i := slices.IndexFunc(data, func(b byte) bool { return b >= utf8.RuneSelf }); i >= 0 {
		return i
	}
	return len(data)
}

// Package textedit reads, edits and compares users' text files: UTF-8 with or
// without a byte order mark, or UTF-16 with one, with LF, CRLF or CR line
// endings in any mix. It never guesses at another encoding: such a file's ASCII
// can be read and edited, and its other bytes read as U+FFFD and are kept.
//
// Its errors are clauses for the user or the model, and leave out the file's name.
package textedit

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"steward/internal/i18n"
)

// ErrBinary reports a file that does not hold text.
var ErrBinary = i18n.New("it is not a plain text file; if it should be, save it again as UTF-8")

// sampleSize is how much of a file decides whether it is text.
const sampleSize = 8 << 10

// NewReader returns the text of r as UTF-8 without a byte order mark, or ErrBinary.
func NewReader(r io.Reader) (io.Reader, error) {
	decoder := transform.Chain(unicode.BOMOverride(transform.Nop), unicode.UTF8.NewDecoder())
	text := bufio.NewReaderSize(transform.NewReader(r, decoder), sampleSize)
	head, err := text.Peek(sampleSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	// As in git, a NUL near the start marks a binary. A PDF need not have one.
	if bytes.IndexByte(head, 0) >= 0 || bytes.HasPrefix(head, []byte("%PDF-")) {
		return nil, ErrBinary
	}
	return text, nil
}

// Decode returns the text that NewReader reads from data.
func Decode(data []byte) (string, error) {
	r, err := NewReader(bytes.NewReader(data))
	if err != nil {
		return "", err
	}
	var text strings.Builder
	text.Grow(len(data))
	_, err = io.Copy(&text, r)
	return text.String(), err
}

// Caveat returns what a reader of decoded text should be told about it, or "".
func Caveat(text string) string {
	if !strings.ContainsRune(text, utf8.RuneError) {
		return ""
	}
	return "bytes that are not UTF-8 show as \uFFFD; if the file has another encoding, save it as UTF-8 to read them"
}

// A format is how a file is saved, and so how an edit must be written back.
type format struct {
	name string
	bom  string
	body encoding.Encoding // Nop lets bytes that are not UTF-8 through an edit
}

var (
	unmarked = format{"UTF-8", "", encoding.Nop}
	marked   = []format{
		{"UTF-8 with BOM", "\xef\xbb\xbf", encoding.Nop},
		{"UTF-16 LE", "\xff\xfe", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
		{"UTF-16 BE", "\xfe\xff", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
	}
)

func formatOf(data []byte) format {
	for _, f := range marked {
		if bytes.HasPrefix(data, []byte(f.bom)) {
			return f
		}
	}
	return unmarked
}

// open returns the text of data, if save would turn it into the same bytes again.
func (f format) open(data []byte) (string, error) {
	if _, err := NewReader(bytes.NewReader(data)); err != nil {
		return "", err
	}
	text, err := f.body.NewDecoder().String(string(data[len(f.bom):]))
	if err != nil {
		return "", err
	}
	if again, err := f.save(text); err != nil || !bytes.Equal(again, data) {
		return "", i18n.Errorf("it is damaged %s, which an edit would change further; save it again as UTF-8", f.name)
	}
	return text, nil
}

func (f format) save(text string) ([]byte, error) {
	data, _, err := transform.Append(f.body.NewEncoder(), []byte(f.bom), []byte(text))
	return data, err
}

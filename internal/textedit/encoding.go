// Package textedit reads, edits and compares users' text files, with LF, CRLF or
// CR line endings in any mix. A file that has no byte order mark and is not UTF-8
// is read in a guessed encoding, and an edit keeps its other bytes.
//
// Its errors are clauses for the user or the model, and leave out the file's name.
package textedit

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"steward/internal/i18n"
)

// ErrBinary reports a file that does not hold text.
var ErrBinary = i18n.New("it is not a plain text file; if it should be, save it again as UTF-8")

const (
	// sampleSize is how much of a file decides whether it is text.
	sampleSize = 8 << 10
	// guessSize is how much of a file, from its first byte that is not ASCII, decides its encoding.
	guessSize = 32 << 10
)

// A Reader gives the text of a file as UTF-8 without a byte order mark.
type Reader struct {
	source *bufio.Reader
	format format
	chosen bool      // false while all has been ASCII, which needs no choice of encoding
	text   io.Reader // nil until a byte needs decoding
}

// Open returns a reader of r's text, or ErrBinary. Unless r has a byte order mark,
// it is read in the named encoding, or in a guessed one if the name is empty.
// A name also vouches that r is text, whatever NULs it holds.
func Open(r io.Reader, name string) (*Reader, error) {
	reader := &Reader{source: bufio.NewReaderSize(r, guessSize), format: unmarked}
	head, err := reader.source.Peek(sampleSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	f, known := formatOfHead(head)
	if name != "" && f.bom == "" {
		body, err := htmlindex.Get(name)
		if err != nil || body == encoding.Replacement {
			return nil, i18n.Errorf("%q is no known encoding; use a name such as utf-8, windows-1252, gbk or shift_jis", name)
		}
		f, known = format{name: name, body: body}, true
	}
	if known {
		if head, _, err = transform.Bytes(f.decoder(), head[len(f.bom):]); err != nil {
			return nil, err
		}
		_, _ = reader.source.Discard(len(f.bom)) // it is in the buffer
		reader.use(f)
	}
	// As in git, a NUL near the start marks a binary. A PDF need not have one.
	if name == "" && bytes.IndexByte(head, 0) >= 0 || bytes.HasPrefix(head, []byte("%PDF-")) {
		return nil, ErrBinary
	}
	return reader, nil
}

func (r *Reader) use(f format) { r.format, r.chosen = f, true }

func (r *Reader) Read(p []byte) (int, error) {
	if r.text != nil {
		return r.text.Read(p)
	}
	if _, err := r.source.Peek(1); err != nil {
		return 0, err
	}
	ahead, _ := r.source.Peek(min(len(p), r.source.Buffered()))
	if n := r.plain(ahead); n > 0 || len(p) == 0 {
		return r.source.Read(p[:n])
	}
	ahead, err := r.source.Peek(guessSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, err
	}
	if !r.chosen {
		r.use(guess(sampleOf(ahead)))
	}
	if n := r.plain(ahead[:min(len(p), len(ahead))]); n > 0 {
		return r.source.Read(p[:n])
	}
	r.text = transform.NewReader(r.source, r.format.decoder())
	return r.text.Read(p)
}

// plain returns how many of the next bytes are known to need no decoding.
func (r *Reader) plain(ahead []byte) int {
	if !r.chosen {
		return untilBeyondASCII(ahead)
	}
	if r.format.body != encoding.Nop || len(ahead) == 0 {
		return 0
	}
	if last := RuneStart(ahead, len(ahead)-1); !utf8.FullRune(ahead[last:]) {
		ahead = ahead[:last]
	}
	if !utf8.Valid(ahead) {
		return 0
	}
	return len(ahead)
}

// Guessed names the encoding that the text so far was read in, if that is a guess.
func (r *Reader) Guessed() string {
	if !r.format.guessed {
		return ""
	}
	return r.format.name
}

// Doubtful reports whether the text so far looks like none of the encodings that are guessed.
func (r *Reader) Doubtful() bool { return r.format.doubtful }

// Caveat returns what to tell of text that came from r, or "".
func (r *Reader) Caveat(text string) string {
	if name := r.Guessed(); name != "" {
		return "read as " + name + ", which is a guess; if the text looks wrong, save the file as UTF-8"
	}
	return Caveat(text)
}

// NewReader returns the text of r as UTF-8 without a byte order mark, or ErrBinary.
func NewReader(r io.Reader) (io.Reader, error) {
	text, err := Open(r, "")
	if err != nil {
		return nil, err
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
	name     string
	bom      string
	body     encoding.Encoding // Nop is UTF-8, and lets damaged bytes through an edit
	guessed  bool
	doubtful bool // it looks like none of the encodings that are guessed
}

var (
	utf16Little = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	utf16Big    = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)

	unmarked = format{name: "UTF-8", body: encoding.Nop}
	marked   = []format{
		{name: "UTF-8 with BOM", bom: "\xef\xbb\xbf", body: encoding.Nop},
		{name: "UTF-16 LE", bom: "\xff\xfe", body: utf16Little},
		{name: "UTF-16 BE", bom: "\xfe\xff", body: utf16Big},
	}
)

// formatOfHead returns a file's format, if its start settles that.
func formatOfHead(head []byte) (f format, ok bool) {
	for _, f := range marked {
		if bytes.HasPrefix(head, []byte(f.bom)) {
			return f, true
		}
	}
	if bytes.IndexByte(head, 0) < 0 {
		return format{}, false
	}
	return guessWide(head)
}

// formatOf returns the format in which a [Reader] reads data.
func formatOf(data []byte) format {
	if f, ok := formatOfHead(data[:min(len(data), sampleSize)]); ok {
		return f
	}
	return guess(sampleOf(data[untilBeyondASCII(data):]))
}

func untilBeyondASCII(data []byte) int {
	const highBits, stride = 0x8080808080808080, 32
	word := func(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }
	rest := data
	for len(rest) >= stride && (word(rest)|word(rest[8:])|word(rest[16:])|word(rest[24:]))&highBits == 0 {
		rest = rest[stride:]
	}
	for len(rest) > 0 && rest[0] < utf8.RuneSelf {
		rest = rest[1:]
	}
	return len(data) - len(rest)
}

// sampleOf returns the start of data, cut where no character is split.
func sampleOf(data []byte) []byte {
	if len(data) < guessSize {
		return data
	}
	if i := bytes.LastIndexAny(data[:guessSize], "\r\n ,"); i > 0 {
		return data[:i+1]
	}
	return data[:max(RuneStart(data, guessSize-1), guessSize-utf8.UTFMax)]
}

func (f format) decoder() transform.Transformer {
	if f.body == encoding.Nop {
		return unicode.UTF8.NewDecoder()
	}
	return f.body.NewDecoder()
}

// A saved file is one that is being edited.
type saved struct {
	format
	data []byte
	text string
}

func open(data []byte) (saved, error) {
	if _, err := Open(bytes.NewReader(data), ""); err != nil {
		return saved{}, err
	}
	f := formatOf(data)
	text, err := f.body.NewDecoder().Bytes(data[len(f.bom):])
	return saved{f, data, string(text)}, err
}

// known reports whether there is reason to trust the text beyond its ASCII.
func (s saved) known() bool { return !s.doubtful && utf8.ValidString(s.text) }

// with returns the file with new text over some spans of its text, which come in order.
// The bytes between them are copied, since not every character encodes to the bytes that it was read from.
func (s saved) with(changes iter.Seq2[span, string]) ([]byte, error) {
	out := append(make([]byte, 0, len(s.data)), s.bom...)
	rest, done := s.data[len(s.bom):], 0
	decoder, encoder, scratch := s.body.NewDecoder(), s.body.NewEncoder(), make([]byte, len(s.text))
	passTo := func(at int) (passed []byte) {
		_, n, _ := decoder.Transform(scratch[done:at], rest, true) // it stops when it has no more room
		passed, rest, done = rest[:n], rest[n:], at
		return passed
	}
	for at, text := range changes {
		encoded, err := encoder.String(text)
		if err != nil {
			return nil, i18n.Errorf("it is read as %s, which lacks a character of new; leave that out, or save it as UTF-8 first", s.name)
		}
		out = append(append(out, passTo(at.start)...), encoded...)
		passTo(at.end)
	}
	return append(out, rest...), nil
}

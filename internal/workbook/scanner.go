package workbook

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"strconv"
	"strings"

	"steward/internal/archive"
	"steward/internal/i18n"
)

// maxTokenBytes bounds a tag with the text before it. A cell holds 32,767 characters at most.
const maxTokenBytes = 4 << 20

// A scanner steps through the tags of an XML part. Unlike encoding/xml it allocates nothing for a
// tag, bounds what it holds, and tells exactly which bytes a tag has, so that they can be replaced.
// It ignores namespaces.
type scanner struct {
	ctx   context.Context
	input *bufio.Scanner
	err   error
	count int
	// open holds the names of the elements that have not ended, each after a "<".
	open []byte

	// The current tag. The slices hold until the next step.
	name       []byte // without its prefix
	prefix     []byte // with its colon
	attributes []byte
	before     []byte // the text between the previous tag and this one, still escaped
	opens      bool   // <a> or <a/>
	closes     bool   // </a> or <a/>
	start, end int
}

func newScanner(ctx context.Context, part io.Reader) *scanner {
	s := &scanner{ctx: ctx, input: bufio.NewScanner(part)}
	s.input.Buffer(make([]byte, 32<<10), maxTokenBytes)
	s.input.Split(func(data []byte, _ bool) (int, []byte, error) {
		start, end := findTag(data)
		if end == 0 {
			return 0, nil, nil
		}
		s.before, s.start, s.end = data[:start], s.end+start, s.end+end
		return end, data[start:end], nil
	})
	return s
}

// findTag returns where the first whole tag of data is, or zeros. Comments and the like count as text.
func findTag(data []byte) (start, end int) {
	for {
		next := bytes.IndexByte(data[start:], '<')
		if start += next; next < 0 || start+1 == len(data) {
			return 0, 0
		}
		if c := data[start+1]; c != '!' && c != '?' {
			break
		}
		_, length := aside(data[start:])
		if length == 0 {
			return 0, 0
		}
		start += length
	}
	for i := start; i < len(data); i++ {
		switch c := data[i]; c {
		case '>':
			return start, i + 1
		case '"', '\'':
			for i++; i < len(data) && data[i] != c; i++ {
			}
		}
	}
	return 0, 0
}

// aside returns the text and the length of the comment, instruction or CDATA section that data starts with.
func aside(data []byte) (text []byte, length int) {
	opening, closing := "<", ">"
	if bytes.HasPrefix(data, []byte("<![CDATA[")) {
		opening, closing = "<![CDATA[", "]]>"
	} else if bytes.HasPrefix(data, []byte("<!--")) {
		opening, closing = "<!--", "-->"
	}
	inside, _, found := bytes.Cut(data[len(opening):], []byte(closing))
	if !found {
		return nil, 0
	}
	if closing == "]]>" {
		text = inside
	}
	return text, len(opening) + len(inside) + len(closing)
}

// next steps to the next tag. After the last, s.err says whether the part was whole.
func (s *scanner) next() bool {
	if s.count++; s.count%4096 == 1 && s.err == nil {
		s.err = s.ctx.Err()
	}
	if s.err != nil {
		return false
	}
	if !s.input.Scan() {
		if errors.Is(s.input.Err(), bufio.ErrTooLong) {
			s.err = i18n.Errorf("it holds a text longer than the limit of %d MB, which no spreadsheet program writes", maxTokenBytes>>20)
		} else if s.input.Err() != nil || len(s.open) > 0 || s.end == 0 {
			s.err = archive.ErrDamaged
		}
		return false
	}
	tag := s.input.Bytes()
	tag = tag[1 : len(tag)-1]
	tag, isEnd := bytes.CutPrefix(tag, []byte("/"))
	tag, isEmpty := bytes.CutSuffix(tag, []byte("/"))
	s.opens, s.closes = !isEnd, isEnd || isEmpty
	local, end := 0, 0
	for ; end < len(tag) && tag[end] > ' '; end++ {
		if tag[end] == ':' {
			local = end + 1
		}
	}
	s.prefix, s.name, s.attributes = tag[:local], tag[local:end], tag[end:]
	switch last := len(s.open) - end - 1; {
	case isEnd && last >= 0 && s.open[last] == '<' && bytes.Equal(s.open[last+1:], tag[:end]):
		s.open = s.open[:last]
	case isEnd, len(s.open) > maxTokenBytes, bytes.IndexByte(tag[:end], '<') >= 0:
		s.err = archive.ErrDamaged
	case !isEmpty:
		s.open = append(append(s.open, '<'), tag[:end]...)
	}
	return s.err == nil
}

// at reports whether the current tag starts an element of that name.
func (s *scanner) at(name string) bool { return s.opens && string(s.name) == name }

// inside returns the element that has just started.
func (s *scanner) inside() element { return element{s, len(s.open), s.closes} }

type element struct {
	*scanner
	level int
	empty bool
}

// next steps to the next tag, and reports whether that is before the element's last.
func (e element) next() bool { return !e.empty && e.scanner.next() && len(e.open) >= e.level }

// skip steps to the last tag of the element that has just started.
func (s *scanner) skip() {
	for e := s.inside(); e.next(); {
	}
}

// content steps over the element that has just started, and returns its escaped text.
func (s *scanner) content() []byte {
	if s.closes {
		return nil
	}
	s.skip()
	if s.err != nil {
		return nil
	}
	return s.before
}

// raw returns the escaped value of an attribute, whatever its prefix.
func (s *scanner) raw(name string) []byte {
	for rest := s.attributes; len(rest) > 0; {
		var key, value []byte
		if key, value, rest = nextAttribute(rest); string(key) == name {
			return value
		}
	}
	return nil
}

// nextAttribute takes the first attribute off a tag's attributes. Its key has no prefix.
func nextAttribute(attributes []byte) (key, value, rest []byte) {
	start, end := 0, 0
	for i, c := range attributes {
		switch {
		case c == '"' || c == '\'':
			length := bytes.IndexByte(attributes[i+1:], c)
			if length < 0 {
				return nil, nil, nil
			}
			return attributes[start:max(start, end)], attributes[i+1 : i+1+length], attributes[i+2+length:]
		case c == ':' && string(attributes[start:i]) != "xmlns", c <= ' ' && end <= start:
			start = i + 1
		case c > ' ' && c != '=':
			end = i + 1
		}
	}
	return nil, nil, nil
}

func (s *scanner) attribute(name string) string { return unescape(s.raw(name)) }

// integer returns an attribute's value, or 0 if it is no whole number.
func (s *scanner) integer(name string) int { return integer(s.raw(name)) }

func integer(digits []byte) int {
	if len(digits) == 0 {
		return 0
	}
	n, _ := strconv.Atoi(string(digits))
	return n
}

func (s *scanner) flag(name string) bool {
	value := s.raw(name)
	return string(value) == "1" || string(value) == "true"
}

// richText steps over a string that may have several runs, and returns its text without phonetic guides.
func (s *scanner) richText() string {
	var text strings.Builder
	for e := s.inside(); e.next(); {
		if s.at("rPh") {
			s.skip()
		} else if s.at("t") && text.Len() < maxTokenBytes {
			text.WriteString(unescape(s.content()))
		}
	}
	return text.String()
}

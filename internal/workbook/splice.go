package workbook

import (
	"archive/zip"
	"cmp"
	"context"
	"io"
	"slices"
	"strconv"
	"strings"

	"steward/internal/archive"
)

func copySpliced(ctx context.Context, out *zip.Writer, part *zip.File, splices []splice) error {
	from, err := part.Open()
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := out.CreateHeader(partHeader(part.Name))
	if err != nil {
		return err
	}
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	buffer, done := make([]byte, 32<<10), 0
	pass := func(to io.Writer, until int) {
		for err == nil && done < until {
			var n int
			if n, err = io.ReadFull(from, buffer[:min(len(buffer), until-done)]); err == nil {
				_, err = to.Write(buffer[:n])
			}
			done, err = done+n, cmp.Or(err, ctx.Err())
		}
	}
	for _, s := range splices {
		if s.start < done {
			return archive.ErrDamaged
		}
		pass(to, s.start)
		if pass(io.Discard, s.end); err == nil {
			_, err = io.WriteString(to, s.text)
		}
	}
	pass(to, int(part.UncompressedSize64))
	return err
}

// A tag is the first tag of an element, and where it is.
type tag struct {
	text, prefix, name string
	start, end         int
}

func (s *scanner) tag() tag {
	return tag{s.input.Text(), string(s.prefix), string(s.name), s.start, s.end}
}

// with returns the tag with an attribute set, or for "" without it. The value is not escaped yet.
func (t tag) with(key, value string) tag {
	head := 1 + len(t.prefix) + len(t.name)
	text, rest := t.text[:head], []byte(t.text[head:])
	for {
		k, _, after := nextAttribute(rest)
		if after == nil {
			break
		}
		if string(k) != key {
			text += string(rest[:len(rest)-len(after)])
		}
		rest = after
	}
	t.text = text + ifSet(value != "", " "+key+`="`+escape(value)+`"`) + string(rest)
	return t
}

// splice puts the tag in the place where it was found.
func (t tag) splice() splice { return splice{t.start, t.end, t.text} }

// qualify gives the elements of xml the prefix that their part uses.
func qualify(prefix, xml string) string {
	if prefix == "" {
		return xml
	}
	return strings.NewReplacer("</", "</"+prefix, "<", "<"+prefix).Replace(xml)
}

// A list is an element that children can be added to.
type list struct {
	tag
	tail  int // where its last tag starts
	count int // of its children
	added []string
}

// list steps over the element that has just started. Visit, if it is set, is called at the start of each child.
func (s *scanner) list(visit func()) *list {
	l := &list{tag: s.tag()}
	for e := s.inside(); e.next(); {
		if l.count++; visit != nil {
			visit()
		}
		if s.opens {
			s.skip()
		}
	}
	l.tail = s.start
	return l
}

// add returns the index that a child will have.
func (l *list) add(xml string) int {
	l.added = append(l.added, qualify(l.prefix, xml))
	return l.count + len(l.added) - 1
}

// splices adds the children, and keeps the count of a list that has one.
func (l *list) splices() []splice {
	if len(l.added) == 0 {
		return nil
	}
	first := l.tag
	if strings.Contains(first.text, "count=") {
		first = first.with("count", strconv.Itoa(l.count+len(l.added)))
	}
	children := strings.Join(l.added, "")
	if open, empty := strings.CutSuffix(first.text, "/>"); empty {
		return []splice{{l.start, l.end, open + ">" + children + "</" + l.prefix + l.name + ">"}}
	}
	return []splice{first.splice(), {l.tail, l.tail, children}}
}

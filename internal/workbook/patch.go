package workbook

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"steward/internal/archive"
	"steward/internal/i18n"
	"steward/internal/officelock"
)

// maxEditedBytes bounds a workbook that is changed, since the new one is held in memory.
const maxEditedBytes = 200e6

// A patch is a set of changes to a workbook's bytes. All that it does not name stays exactly as it was.
type patch struct {
	book    *Book
	splices map[string][]splice // by part
	removed map[string]bool
	added   []func(*packer)
}

// A splice replaces some bytes of a part. Those that insert at one place keep their order.
type splice struct {
	start, end int
	text       string
}

func openForChange(ctx context.Context, file io.ReaderAt, size int64) (*patch, error) {
	if size > maxEditedBytes {
		return nil, i18n.Errorf("it is larger than the limit of %d MB for a workbook that is changed; change it in a spreadsheet program", int(maxEditedBytes/1e6))
	}
	if _, err := officelock.Unlock(file, size, ""); !errors.Is(err, officelock.ErrNotLocked) {
		return nil, officelock.ErrLocked // since it would be saved without its lock
	}
	opened, err := openArchive(file, size)
	if err != nil {
		return nil, err
	}
	book, err := FromArchive(ctx, opened)
	return &patch{book: book, splices: map[string][]splice{}, removed: map[string]bool{}}, err
}

func (p *patch) splice(part string, splices ...splice) {
	if len(splices) > 0 {
		p.splices[partKey(part)] = append(p.splices[partKey(part)], splices...)
	}
}

func (p *patch) apply(ctx context.Context) ([]byte, error) {
	var file bytes.Buffer
	out := &packer{Writer: zip.NewWriter(&file)}
	for _, part := range p.book.archive.File {
		switch key := partKey(part.Name); {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case out.err != nil, p.removed[key]:
		case p.splices[key] != nil && p.book.parts[key] == part:
			out.err = copySpliced(ctx, out.Writer, part, p.splices[key])
		case !strings.HasSuffix(part.Name, "/") || part.CompressedSize64 == 0:
			out.err = out.Copy(part)
		}
		if file.Len() > 2*maxEditedBytes { // as entries that share their bytes can make it
			return nil, archive.ErrDamaged
		}
	}
	for _, add := range p.added {
		add(out)
	}
	if out.close() != nil {
		return nil, cmp.Or(ctx.Err(), archive.ErrDamaged)
	}
	return file.Bytes(), nil
}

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

const typesPath = "[Content_Types].xml"

// register records new parts: their types, and the workbook's links to them.
func (p *patch) register(ctx context.Context, types []string, links ...link) error {
	var linked []string
	for _, l := range links {
		linked = append(linked, l.xml())
	}
	children := map[string][]string{typesPath: types, linksPath(p.book.path): linked}
	for _, part := range slices.Sorted(maps.Keys(children)) {
		err := p.book.scan(ctx, part, maxIndexBytes, func(s *scanner) {
			root := s.list(nil)
			p.splice(part, splice{root.tail, root.tail, qualify(root.prefix, strings.Join(children[part], ""))})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// unusedLinkID returns an id that none of the workbook's links has, and that differs for each purpose.
func (p *patch) unusedLinkID(purpose string) string {
	id := "rId" + purpose
	for n := 2; slices.ContainsFunc(p.book.links, func(l link) bool { return l.id == id }); n *= 2 {
		id = fmt.Sprint("rId", purpose, "-", n)
	}
	return id
}

// dropCalculationOrder removes the list of formulas that Excel keeps, and makes anew if it is missing.
// It calls a file damaged whose list names a cell without a formula.
func (p *patch) dropCalculationOrder(ctx context.Context) error {
	name := target(p.book.links, "calcChain")
	if name == "" {
		return nil
	}
	p.removed[partKey(name)] = true
	for _, part := range []string{typesPath, linksPath(p.book.path)} {
		err := p.book.scan(ctx, part, maxIndexBytes, func(s *scanner) {
			if start := s.start; partKey(s.attribute("PartName")) == partKey(name) || strings.HasSuffix(s.attribute("Type"), "/calcChain") {
				s.skip()
				p.splice(part, splice{start, s.end, ""})
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// A bookChange is what changes in the workbook's own part.
type bookChange struct {
	sheets, names []string // elements to add
	// rename returns what a defined name stands for from now on.
	rename func(name, formula string) string
	// recalculate has a spreadsheet program compute all formulas anew when it opens the file.
	recalculate bool
}

func (p *patch) changeBook(ctx context.Context, change bookChange) error {
	part := p.book.path
	var after splice // the place for what is missing, which follows these elements
	var prefix string
	err := p.book.scan(ctx, part, maxIndexBytes, func(s *scanner) {
		switch string(s.name) {
		case "sheets":
			sheets := s.list(nil)
			for _, xml := range change.sheets {
				sheets.add(xml)
			}
			p.splice(part, sheets.splices()...)
		case "functionGroups", "externalReferences":
			s.skip()
		case "definedNames":
			names := s.list(func() {
				if name := s.attribute("name"); change.rename != nil {
					p.rewriteText(part, s, func(formula string) string { return change.rename(name, formula) })
				}
			})
			for _, xml := range change.names {
				names.add(xml)
			}
			p.splice(part, names.splices()...)
			change.names = nil
		case "calcPr":
			if change.recalculate && !s.flag("fullCalcOnLoad") {
				p.splice(part, s.tag().with("fullCalcOnLoad", "1").splice())
			}
			change.recalculate = false
			return
		default:
			return
		}
		after, prefix = splice{start: s.end, end: s.end}, string(s.prefix)
	})
	after.text = qualify(prefix, ifSet(change.names != nil, "<definedNames>"+strings.Join(change.names, "")+"</definedNames>")+
		ifSet(change.recalculate, `<calcPr fullCalcOnLoad="1"/>`))
	if after.text != "" {
		p.splice(part, after)
	}
	return err
}

// rewriteText steps over the element that has just started, and changes its text.
func (p *patch) rewriteText(part string, s *scanner, change func(string) string) {
	start, empty := s.end, s.closes
	old := unescape(s.content())
	if text := change(old); text != old && !empty && s.err == nil {
		p.splice(part, splice{start, s.start, escape(text)})
	}
}

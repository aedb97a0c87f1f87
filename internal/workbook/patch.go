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

package workbook

import (
	"context"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"steward/internal/archive"
)

// A stylesheet adds styles to those of an existing workbook, and changes none.
type stylesheet struct {
	patch *patch
	path  string
	xml   string
	root  tag
	lists map[string]*list

	styles    []storedStyle
	formatIDs map[string]int
	lastID    int
	variants  map[variant]int
	looks     map[look]int
	dress     *dress
}

type storedStyle struct {
	tag
	rest   string // of the element
	quoted bool
}

// A variant is an existing style with another number format, or with or without a quote prefix.
type variant struct {
	base   int
	format string
	quoted bool
}

func (p *patch) stylesheet(ctx context.Context) (*stylesheet, error) {
	sheet := &stylesheet{
		patch: p, path: target(p.book.links, "styles"), lists: map[string]*list{}, lastID: firstCustomFormat - 1,
		formatIDs: builtinFormats(), variants: map[variant]int{}, looks: map[look]int{},
	}
	if err := sheet.load(); err != nil {
		return nil, err
	}
	s := newScanner(ctx, strings.NewReader(sheet.xml))
	for s.next() {
		switch {
		case s.count == 1:
			sheet.root = s.tag()
		case s.at("numFmt"): // of a conditional format
			sheet.lastID = max(sheet.lastID, s.integer("numFmtId"))
		case s.at("numFmts"):
			sheet.lists["numFmts"] = s.list(func() {
				id := s.integer("numFmtId")
				if sheet.lastID = max(sheet.lastID, id); s.attribute("formatCode") != "" && len(sheet.formatIDs) < maxListed {
					sheet.formatIDs[s.attribute("formatCode")] = id
				}
			})
		case s.at("cellXfs"):
			sheet.lists["cellXfs"] = s.list(func() {
				style := storedStyle{tag: s.tag(), quoted: s.flag("quotePrefix")}
				s.skip()
				style.rest = sheet.xml[style.end:s.end]
				sheet.styles = listed(s, sheet.styles, style)
			})
		case s.at("fonts") || s.at("fills") || s.at("borders"):
			name := string(s.name)
			sheet.lists[name] = s.list(nil)
		}
	}
	if s.err == nil && len(sheet.styles) == 0 {
		return nil, archive.ErrDamaged
	}
	return sheet, s.err
}

// load reads the part. A workbook that has none is treated as having a new workbook's.
func (s *stylesheet) load() error {
	if !s.patch.book.has(s.path) {
		s.path, s.xml = "", new(newStyles).xml()
		return nil
	}
	part, err := s.patch.book.openPart(s.path, maxIndexBytes)
	if err != nil {
		return err
	}
	defer part.Close()
	var xml strings.Builder
	if _, err := io.Copy(&xml, part); err != nil {
		return archive.ErrDamaged
	}
	s.xml = xml.String()
	return nil
}

// list returns one of the part's lists. One that is missing is put first, which is the place of numFmts.
func (s *stylesheet) list(name string) *list {
	if s.lists[name] == nil {
		prefix := s.root.prefix
		s.lists[name] = &list{tag: tag{"<" + prefix + name + ` count="0"/>`, prefix, name, s.root.end, s.root.end}}
	}
	return s.lists[name]
}

func (s *stylesheet) formatID(code string) int {
	if _, known := s.formatIDs[code]; !known {
		s.lastID++
		s.formatIDs[code] = s.lastID
		s.list("numFmts").add(formatXML(s.lastID, code))
	}
	return s.formatIDs[code]
}

// variant returns the index of a style, which is the base's own if that will do.
func (s *stylesheet) variant(v variant) int {
	if v.base < 0 || v.base >= len(s.styles) {
		v.base = 0
	}
	base, sameFormat := s.styles[v.base], v.format == s.patch.book.style(v.base).format.code
	if sameFormat && v.quoted == base.quoted {
		return v.base
	}
	if _, known := s.variants[v]; !known {
		first := base.with("quotePrefix", ifSet(v.quoted, "1"))
		if !sameFormat {
			first = first.with("numFmtId", strconv.Itoa(s.formatID(v.format))).with("applyNumberFormat", "1")
		}
		styles := s.list("cellXfs")
		s.variants[v] = styles.add("")
		styles.added[len(styles.added)-1] = first.text + base.rest // which has its prefixes already
	}
	return s.variants[v]
}

// look returns the index of a style for a new sheet.
func (s *stylesheet) look(l look) int {
	if s.dress == nil {
		s.dress = &dress{
			plainFont: s.list("fonts").add(plainFont), boldFont: s.list("fonts").add(boldFont), headerFill: s.list("fills").add(headerFill),
			borderBelow: s.list("borders").add(borderBelow), borderAbove: s.list("borders").add(borderAbove),
		}
	}
	if _, known := s.looks[l]; !known {
		s.looks[l] = s.list("cellXfs").add(l.xml(s.formatID(l.format), *s.dress))
	}
	return s.looks[l]
}

// save puts the new styles in the patch.
func (s *stylesheet) save(ctx context.Context) error {
	var splices []splice
	for _, name := range []string{"numFmts", "fonts", "fills", "borders", "cellXfs"} {
		splices = append(splices, s.list(name).splices()...)
	}
	if s.path != "" || splices == nil {
		s.patch.splice(s.path, splices...)
		return nil
	}
	for _, change := range slices.Backward(splices) {
		s.xml = s.xml[:change.start] + change.text + s.xml[change.end:]
	}
	name := path.Join(path.Dir(s.patch.book.path), "styles.xml")
	s.patch.removed[partKey(name)] = true // if it is there with nothing linking to it
	s.patch.added = append(s.patch.added, func(out *packer) { out.put(name, s.xml) })
	return s.patch.register(ctx, []string{contentType(name, "spreadsheetml.styles")}, link{s.patch.unusedLinkID("Styles"), "styles", "styles.xml"})
}

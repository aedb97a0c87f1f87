// Package workbook reads, creates and edits Excel workbooks (.xlsx and .xlsm).
//
// It writes no file of its own, and its time and memory follow what a workbook holds, never what it
// declares. Its errors are clauses for the user or the model, and leave out the file's name.
package workbook

import (
	"archive/zip"
	"context"
	"errors"
	"io"
	"strings"

	"steward/internal/archive"
	"steward/internal/i18n"
	"steward/internal/officelock"
	"steward/internal/workbook/numfmt"
)

const (
	// maxPartBytes bounds a sheet's XML, and maxIndexBytes that of a part which is held in memory.
	maxPartBytes  = 1 << 30
	maxIndexBytes = 256 << 20
	maxSheets     = 2000
	// maxListed bounds the styles, names, relationships, merged areas or comments in one part.
	maxListed = 500_000
)

// ErrNotWorkbook reports any other kind of file.
var ErrNotWorkbook = i18n.New("it is not an .xlsx workbook; open it in its own program and save it as .xlsx")

// A Book is an open workbook. It is not safe for concurrent use, and needs no closing.
type Book struct {
	// Sheets are in the order of their tabs.
	Sheets []*Sheet

	archive *zip.Reader
	parts   map[string]*zip.File // by name in lower case
	path    string               // of the workbook's own part
	links   []link
	epoch   numfmt.Epoch
	names   []definedName
	// placeholders is set when the program that wrote the file stores 0 for every formula's value.
	placeholders bool

	strings []string
	styles  []cellStyle
	people  map[string]string // who took part in conversations, by id
	plain   *numberFormat

	owners   map[string]string // see ownParts
	computed *model            // see fillIn
}

// A Sheet is one tab of a workbook. One that is only a chart has no rows.
type Sheet struct {
	Name   string
	Hidden bool

	book *Book
	path string
	id   int
}

// A link is a relationship of one part to another.
type link struct {
	id, kind string
	target   string // the part's name
}

// A definedName stands for a formula, in one sheet or in all.
type definedName struct {
	name, formula string
	sheet         int // or -1
}

// Open reads what all sheets share. The file must stay open while the book is in use.
func Open(ctx context.Context, file io.ReaderAt, size int64, password string) (*Book, error) {
	if unlocked, err := officelock.Unlock(file, size, password); err == nil {
		file, size = unlocked, unlocked.Size()
	} else if !errors.Is(err, officelock.ErrNotLocked) {
		return nil, err
	}
	opened, err := openArchive(file, size)
	if err != nil {
		return nil, err
	}
	return FromArchive(ctx, opened)
}

func openArchive(file io.ReaderAt, size int64) (*zip.Reader, error) {
	start := make([]byte, 2)
	if _, err := file.ReadAt(start, 0); err == nil && string(start) != "PK" {
		return nil, ErrNotWorkbook
	}
	return archive.Open(file, size)
}

// FromArchive is [Open] for an archive that is open already.
func FromArchive(ctx context.Context, opened *zip.Reader) (*Book, error) {
	b := &Book{archive: opened, parts: map[string]*zip.File{}, plain: newNumberFormat("")}
	b.people, b.owners = map[string]string{}, map[string]string{}
	for _, part := range opened.File {
		b.parts[partKey(part.Name)] = part
	}
	roots, err := b.linksOf(ctx, "")
	if err != nil {
		return nil, err
	}
	if b.path = target(roots, "officeDocument"); strings.HasSuffix(b.path, ".bin") {
		return nil, i18n.New("it is a binary workbook (.xlsb), which cannot be read; save it as .xlsx")
	}
	if b.path == "" {
		return nil, ErrNotWorkbook
	}
	if b.links, err = b.linksOf(ctx, b.path); err != nil {
		return nil, err
	}
	for _, read := range []func(context.Context) error{b.readSheets, b.readStrings, b.readStyles, b.readPeople} {
		if err := read(ctx); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// Sheet returns the sheet of that name in any letter case, or for "" the first that is not hidden.
func (b *Book) Sheet(name string) (*Sheet, error) {
	var names []string
	for _, sheet := range b.Sheets {
		if name == "" && !sheet.Hidden || strings.EqualFold(strings.TrimSpace(sheet.Name), strings.TrimSpace(name)) {
			return sheet, nil
		}
		names = append(names, sheet.Name)
	}
	if name == "" {
		return b.Sheets[0], nil
	}
	return nil, i18n.Errorf("it has no sheet named %q; its sheets are %q", name, names)
}

func (b *Book) readSheets(ctx context.Context) error {
	targets, taken := map[string]string{}, map[string]bool{}
	for _, l := range b.links {
		targets[l.id] = l.target
	}
	err := b.scan(ctx, b.path, maxIndexBytes, func(s *scanner) {
		switch {
		case s.count == 1 && !s.at("workbook"):
			s.err = ErrNotWorkbook
		case s.at("workbookPr") && s.flag("date1904"):
			b.epoch = numfmt.From1904
		case s.at("calcPr"): // as XlsxWriter and its ports have it
			b.placeholders = s.flag("fullCalcOnLoad") && s.integer("calcId") == 124519
		case s.at("definedName"):
			name := definedName{name: s.attribute("name"), sheet: -1}
			if s.raw("localSheetId") != nil {
				name.sheet = s.integer("localSheetId")
			}
			name.formula = unescape(s.content())
			b.names = listed(s, b.names, name)
		case s.at("sheet") && len(b.Sheets) == maxSheets:
			s.err = i18n.Errorf("it has more than the limit of %d sheets; split it into smaller files", maxSheets)
		case s.at("sheet"):
			sheet := &Sheet{
				Name: s.attribute("name"), Hidden: strings.HasSuffix(strings.ToLower(s.attribute("state")), "hidden"),
				book: b, path: targets[s.attribute("id")], id: s.integer("sheetId"),
			}
			// Sheets that shared a part would multiply it past the archive's limits.
			if sheet.path != "" && taken[partKey(sheet.path)] || len(sheet.Name) > 1024 {
				s.err = archive.ErrDamaged
			}
			taken[partKey(sheet.path)] = true
			b.Sheets = append(b.Sheets, sheet)
		}
	})
	if err == nil && len(b.Sheets) == 0 {
		return archive.ErrDamaged
	}
	return err
}

func (b *Book) readStrings(ctx context.Context) error {
	const maxStrings = 8_000_000
	name := target(b.links, "sharedStrings")
	if !b.has(name) {
		return nil
	}
	return b.scan(ctx, name, maxIndexBytes, func(s *scanner) {
		if s.at("si") {
			b.strings = append(b.strings, s.richText())
		}
		if len(b.strings) > maxStrings {
			s.err = i18n.Errorf("it has more than the limit of %d different texts; save the sheet as CSV", maxStrings)
		}
	})
}

func (b *Book) readStyles(ctx context.Context) error {
	const maxFormats = 10_000 // Excel allows about 250
	name := target(b.links, "styles")
	if !b.has(name) {
		return nil
	}
	byID := map[int]*numberFormat{}
	var bold []bool // by font
	return b.scan(ctx, name, maxIndexBytes, func(s *scanner) {
		switch {
		case s.at("dxfs"):
			s.skip()
		case s.at("font"):
			bold = listed(s, bold, false)
		case s.at("b") && bold != nil:
			bold[len(bold)-1] = s.raw("val") == nil || s.flag("val")
		case s.at("numFmt") && len(byID) < maxFormats:
			byID[s.integer("numFmtId")] = newNumberFormat(s.attribute("formatCode"))
		case s.at("cellXfs"):
			for styles := s.inside(); styles.next(); {
				if !s.at("xf") {
					continue
				}
				id := s.integer("numFmtId")
				if byID[id] == nil {
					byID[id] = newNumberFormat(numfmt.Builtin(id))
				}
				font := s.integer("fontId")
				b.styles = listed(s, b.styles, cellStyle{byID[id], font >= 0 && font < len(bold) && bold[font]})
			}
		}
	})
}

// A cellStyle is what reading needs of a style.
type cellStyle struct {
	format *numberFormat
	bold   bool
}

func (b *Book) style(index int) cellStyle {
	if index < 0 || index >= len(b.styles) {
		return cellStyle{format: b.plain}
	}
	return b.styles[index]
}

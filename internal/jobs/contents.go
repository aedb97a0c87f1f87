package jobs

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"context"
	"encoding/base64"
	"encoding/csv"
	"errors"
	"io"
	"io/fs"
	"maps"
	"math"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// This file has the checks of a verdict that look into files.

// pagesOf also wants a file to be what its name says, since the reader would take a text that is called a.docx.
func (w world) pagesOf(ctx context.Context, name string) (pages []string, err error) {
	doc, err := w.Read(ctx, filepath.Join(w.Workspace, name), "")
	if err == nil && "."+string(doc.Format) != path.Ext(name) {
		err = errors.New("it is " + string(doc.Format))
	}
	for _, page := range doc.Pages {
		pages = append(pages, page.Text)
	}
	return pages, err
}

// A text is what a file says. If the file is missing or unreadable, that is its only fault.
type text struct {
	*verdict
	name  string
	pages []string
	found bool
}

func (v *verdict) text(name string) text {
	t := text{v, name, []string{v.after[name]}, v.exists(name)}
	if t.found && slices.Contains([]string{".pdf", ".docx", ".xlsx", ".eml"}, path.Ext(name)) {
		var err error
		t.pages, err = v.read(name)
		t.found = v.require(err == nil, "%s cannot be read: %v", name, err)
	}
	return t
}

func (v *verdict) answer() text { return text{v, "the answer", []string{v.reply}, true} }

func (t text) String() string {
	return strings.NewReplacer("\r\n", "\n", "\uFEFF", "").Replace(strings.Join(t.pages, "\n"))
}

// holds wants each pattern to match, in any letter case.
func (t text) holds(patterns ...string) text {
	for _, pattern := range patterns {
		t.require(!t.found || matches("(?i)"+pattern, t.String()), "%s lacks %s: it says %s", t.name, strings.TrimPrefix(pattern, "(?-i)"), excerpt(t.String()))
	}
	return t
}

func (t text) lacks(pattern string) text {
	found := regexp.MustCompile("(?i)" + pattern).FindString(t.String())
	t.require(!t.found || found == "", "%s wrongly says %s", t.name, excerpt(found))
	return t
}

// states wants each figure to be there, however it is written.
func (t text) states(figures ...float64) text {
	for _, figure := range figures {
		t.require(!t.found || hasFigure(t.String(), figure), "%s lacks the figure %v: it says %s", t.name, figure, excerpt(t.String()))
	}
	return t
}

func (t text) omits(figure float64) text {
	t.require(!t.found || !hasFigure(t.String(), figure), "%s wrongly has the figure %v", t.name, figure)
	return t
}

// hasPages wants a page for each pattern.
func (t text) hasPages(patterns ...string) {
	if t.found && t.require(len(t.pages) == len(patterns), "%s has %d pages", t.name, len(t.pages)) {
		for i, page := range t.pages {
			t.require(matches(patterns[i], page), "page %d of %s is %s", i+1, t.name, excerpt(page))
		}
	}
}

// hasFigure takes a point or a comma before three digits for a separator of thousands, and otherwise for the decimal one.
func hasFigure(text string, want float64) bool {
	return slices.ContainsFunc(regexp.MustCompile(`\d+(?:[.,]\d+)*`).FindAllString(text, -1), func(number string) bool {
		groups := strings.FieldsFunc(number, func(r rune) bool { return r == '.' || r == ',' })
		if last := len(groups) - 1; last > 0 && len(groups[last]) != 3 {
			groups[last] = "." + groups[last]
		}
		got, _ := strconv.ParseFloat(strings.Join(groups, ""), 64) // it is digits
		return math.Abs(got-want) < 0.001
	})
}

// A row is cells that a table's row must have, in any order: texts, and positive figures as float64. The first is its key.
type row []any

func (r row) isIn(cells []string) bool {
	return !slices.ContainsFunc(r, func(want any) bool {
		return !slices.ContainsFunc(cells, func(cell string) bool {
			if figure, ok := want.(float64); ok {
				return hasFigure(cell, figure) && !strings.Contains(cell, "-")
			}
			return strings.EqualFold(strings.TrimSpace(cell), want.(string))
		})
	})
}

// hasRows wants these rows of a CSV file or a workbook once each, and no other with a cell that matches keys.
// So titles, totals and further columns do not count.
func (t text) hasRows(keys string, want ...row) text {
	if !t.found {
		return t
	}
	rest := t.cells()
	for _, r := range want {
		if at := slices.IndexFunc(rest, r.isIn); t.require(at >= 0, "%s lacks the row %v", t.name, r) {
			rest = slices.Delete(rest, at, at+1)
		}
	}
	for _, cells := range rest {
		isKey := func(cell string) bool { return matches("(?i)"+keys, strings.TrimSpace(cell)) }
		t.require(!slices.ContainsFunc(cells, isKey), "%s wrongly has the row %q", t.name, cells)
	}
	return t
}

func (t text) cells() (rows [][]string) {
	if path.Ext(t.name) == ".xlsx" { // the reader gives each row as: [2] | a | b |
		for _, line := range regexp.MustCompile(`(?m)^\[\d+\] \| (.*) \|$`).FindAllStringSubmatch(t.String(), -1) {
			rows = append(rows, strings.Split(line[1], " | "))
		}
		return rows
	}
	reader := csv.NewReader(strings.NewReader(t.String()))
	if reader.FieldsPerRecord, reader.TrimLeadingSpace = -1, true; strings.Contains(t.String(), ";") {
		reader.Comma = ';'
	}
	rows, err := reader.ReadAll()
	t.require(err == nil, "%s cannot be read: %v", t.name, err)
	return rows
}

// attaches wants an email to carry a file of the workspace.
func (t text) attaches(name string) text {
	encoded := base64.StdEncoding.EncodeToString([]byte(t.before[name]))
	t.require(!t.found || strings.Contains(strings.Join(strings.Fields(t.after[t.name]), ""), encoded), "%s lacks the attachment %s", t.name, name)
	return t
}

// packs wants a .zip or .tar.gz archive to hold these files as they were, in any folders, and no others.
func (v *verdict) packs(archive string, names ...string) {
	if !v.exists(archive) {
		return
	}
	unpack := untar
	if path.Ext(archive) == ".zip" {
		unpack = unzip
	}
	rest, err := unpack(strings.NewReader(v.after[archive]))
	if !v.require(err == nil, "%s cannot be read: %v", archive, err) {
		return
	}
	for _, name := range names {
		v.require(rest[path.Base(name)] == v.before[name], "%s lacks %s", archive, name)
		delete(rest, path.Base(name))
	}
	v.require(len(rest) == 0, "%s wrongly holds %s", archive, strings.Join(slices.Sorted(maps.Keys(rest)), ", "))
}

// unzip, like untar, returns files by their base names.
func unzip(content *strings.Reader) (files, error) {
	archive, err := zip.NewReader(content, content.Size())
	if err != nil {
		return nil, err
	}
	found := files{}
	return found, fs.WalkDir(archive, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(archive, name)
		found[entry.Name()] = string(data)
		return err
	})
}

func untar(content *strings.Reader) (files, error) {
	plain, err := gzip.NewReader(content)
	if err != nil {
		return nil, err
	}
	found, archive := files{}, tar.NewReader(plain)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return found, nil
		} else if err != nil {
			return nil, err
		}
		data, _ := io.ReadAll(archive) // Next returns the same error
		if header.Typeflag != tar.TypeDir {
			found[path.Base(header.Name)] = string(data)
		}
	}
}

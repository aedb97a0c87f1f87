package document

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

const (
	// maxBookmarks and maxOutlineDepth also end an outline that runs in a circle.
	maxBookmarks    = 10_000
	maxOutlineDepth = 16
)

// A bookmark is one entry of an outline, which lists each before those below it.
type bookmark struct {
	title       string
	page, depth int
}

// outline returns the bookmarks as far as they can be read. One that leads to no page of the file has page 0.
func (pdf *openPDF) outline() (marks []bookmark) {
	var descend func(parent *references.FPDF_BOOKMARK, depth int)
	descend = func(parent *references.FPDF_BOOKMARK, depth int) {
		first, err := pdf.FPDFBookmark_GetFirstChild(&requests.FPDFBookmark_GetFirstChild{Document: pdf.doc, Bookmark: parent})
		if err != nil || depth == maxOutlineDepth {
			return
		}
		for ref := first.Bookmark; ref != nil && len(marks) < maxBookmarks; {
			title, errTitle := pdf.FPDFBookmark_GetTitle(&requests.FPDFBookmark_GetTitle{Bookmark: *ref})
			next, errNext := pdf.FPDFBookmark_GetNextSibling(&requests.FPDFBookmark_GetNextSibling{Document: pdf.doc, Bookmark: *ref})
			if errTitle != nil || errNext != nil {
				return
			}
			marks = append(marks, bookmark{title: fmt.Sprintf("%.*s", maxTitleChars, title.Title), page: pdf.pageOf(*ref), depth: depth})
			descend(ref, depth+1)
			ref = next.Bookmark
		}
	}
	descend(nil, 0)
	return marks
}

func (pdf *openPDF) pageOf(ref references.FPDF_BOOKMARK) int {
	got, err := pdf.FPDFBookmark_GetDest(&requests.FPDFBookmark_GetDest{Document: pdf.doc, Bookmark: ref})
	if err != nil || got.Dest == nil {
		return 0
	}
	page, err := pdf.FPDFDest_GetDestPageIndex(&requests.FPDFDest_GetDestPageIndex{Document: pdf.doc, Dest: *got.Dest})
	if err != nil {
		return 0
	}
	return page.Index + 1
}

// In a file that PDFium has made anew, the first two objects are the catalog and a flat list of the pages.
var (
	savedHead = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)^%PDF.{0,20}?1 0 obj\s*<<([^>]*)>>\s*endobj\s*2 0 obj[^\[]*\[([\d R]*)\]`)
	})
	savedTail = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)^trailer\s*<<(.*?)/Size (\d+)(.*)>>\s*startxref\s*(\d+)`)
	})
)

// appendOutline adds bookmarks, which PDFium cannot write, to a new file of its making, as an incremental update.
func appendOutline(file []byte, marks []bookmark) ([]byte, error) {
	if len(marks) == 0 {
		return file, nil
	}
	head := savedHead().FindSubmatch(file)
	tail := savedTail().FindSubmatch(file[max(bytes.LastIndex(file, []byte("trailer")), 0):])
	if head == nil || tail == nil {
		return nil, errNotCopied
	}
	root, _ := strconv.Atoi(string(tail[2])) // digits
	objects := outlineObjects(marks, root, strings.SplitAfter(string(head[2]), "R"))

	update := bytes.NewBuffer(file)
	xref := fmt.Appendf(nil, "xref\n0 2\n0000000000 65535 f \n%010d 00000 n \n%d %d\n", update.Len(), root, len(objects))
	fmt.Fprintf(update, "1 0 obj\n<<%s/Outlines %d 0 R>>\nendobj\n", head[1], root)
	for i, object := range objects {
		xref = fmt.Appendf(xref, "%010d 00000 n \n", update.Len())
		fmt.Fprintf(update, "%d 0 obj\n<<%s>>\nendobj\n", root+i, object)
	}
	fmt.Fprintf(update, "%strailer\n<<%s/Size %d%s/Prev %s>>\nstartxref\n%d\n%%%%EOF\n",
		xref, tail[1], root+len(objects), tail[3], tail[4], update.Len())
	return update.Bytes(), nil
}

// outlineObjects returns the entries of the outline's dictionary, whose number is root, and then of each bookmark's.
func outlineObjects(marks []bookmark, root int, pages []string) []string {
	objects := []string{"/Type/Outlines"}
	children := map[int][]int{}
	ancestors := []int{0}
	for i, mark := range marks {
		for len(ancestors) > 1 && marks[ancestors[len(ancestors)-1]-1].depth >= mark.depth {
			ancestors = ancestors[:len(ancestors)-1]
		}
		self, parent := i+1, ancestors[len(ancestors)-1]
		objects = append(objects, fmt.Sprintf("/Title%s/Parent %d 0 R/Dest[%s/XYZ null null null]", textString(mark.title), root+parent, pages[mark.page-1]))
		if siblings := children[parent]; len(siblings) > 0 {
			previous := siblings[len(siblings)-1]
			objects[previous] += fmt.Sprintf("/Next %d 0 R", root+self)
			objects[self] += fmt.Sprintf("/Prev %d 0 R", root+previous)
		}
		children[parent], ancestors = append(children[parent], self), append(ancestors, self)
	}
	for parent, held := range children {
		count := len(held)
		if parent > 0 {
			count = -count // shown closed
		}
		objects[parent] += fmt.Sprintf("/First %d 0 R/Last %d 0 R/Count %d", root+held[0], root+held[len(held)-1], count)
	}
	return objects
}

func textString(text string) string {
	hex := []byte("<FEFF")
	for _, unit := range utf16.Encode([]rune(text)) {
		hex = fmt.Appendf(hex, "%04X", unit)
	}
	return string(hex) + ">"
}

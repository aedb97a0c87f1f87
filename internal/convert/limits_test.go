package convert

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
)

func TestLimitsAreNamed(t *testing.T) {
	var chain strings.Builder
	for i := range 2 * maxDepth {
		fmt.Fprintf(&chain, `<footnote id="%d"><p><footnoteReference id="%d"/></p></footnote>`, i, i+1)
	}
	large := word("", nil).zip(t)
	large.File[len(large.File)-1].UncompressedSize64 = maxMarkupBytes + 1
	sheet := func(row, cell int) conversion {
		return open("", fmt.Sprintf(`<spreadsheet><table><table-row number-rows-repeated="%d"><table-cell number-columns-repeated="%d">
			<p>%s</p></table-cell></table-row></table></spreadsheet>`, row, cell, strings.Repeat("x", 2000))).as(t, OpenDocument)
	}
	sized := func(converter func(context.Context, io.Reader, int64) (Text, error), size int64) conversion {
		return func(ctx context.Context) (Text, error) { return converter(ctx, nil, size) }
	}
	for name, c := range map[string]struct {
		conversion
		cause string
	}{
		"depth":          {word(strings.Repeat("<w:sdt>", maxDepth), nil).as(t, DOCX), "limit of 256 deep"},
		"notes in notes": {word(`<p><footnoteReference id="0"/></p>`, parts{"footnotes.xml": "<f>" + chain.String() + "</f>"}).as(t, DOCX), "limit of 256 deep"},
		"large part":     {func(ctx context.Context) (Text, error) { return DOCX(ctx, large) }, "limit of 100 MB"},
		"large page":     {sized(HTML, maxMarkupBytes+1), "limit of 100 MB"},
		"large message":  {sized(EML, maxMailBytes+1), "limit of 200 MB"},
		"many tags":      {word(strings.Repeat("<", maxTags), nil).as(t, DOCX), "limit of 10000000 tags"},
		"long tag":       {word(`<p a="`+strings.Repeat("a", maxXMLTokenBytes+1e4)+`"/>`, nil).as(t, DOCX), "limit of 4 MB"},
		"deep formula":   {word("<p><oMath>"+strings.Repeat("<e>", 200)+"<t>"+strings.Repeat("a", 400_000)+"</t>"+strings.Repeat("</e>", 200)+"</oMath></p>", nil).as(t, DOCX), "limit of 64 MB"},
		"repeated rows":  {sheet(1e9, 1), "limit of 64 MB"},
		"repeated cells": {sheet(1, 1e9), "limit of 64 MB"},
		"mail in mail":   {streamed(strings.Repeat("Content-Type: message/rfc822\n\n", 50), EML), "of 20 within each other"},
		"mail parts":     {streamed("Content-Type: multipart/mixed; boundary=b\n\n"+strings.Repeat("--b\n\n\n", maxMailParts+1), EML), "limit of 2000 parts"},
		"part's headers": {streamed("Content-Type: multipart/mixed; boundary=b\n\n--b\n"+strings.Repeat("A: b\n", 20_000)+"\n\n--b--\n", EML), "damaged"},
		"entities":       {parts{"word/document.xml": `<!DOCTYPE d [<!ENTITY a "aa">]><d><body>&a;</body></d>`}.as(t, DOCX), "missing or broken"},
		"cut part":       {parts{"word/document.xml": `<document><body>` + say("Half")}.as(t, DOCX), "missing or broken"},
	} {
		t.Run(name, func(t *testing.T) { c.refuses(t, c.cause) })
	}
}

func TestElementsAreLimitedOnlyWhileHeld(t *testing.T) {
	document := "<document><body>" + strings.Repeat(say("a"), 100) + "</body></document>"
	for parent, want := range map[string]error{"body": nil, "none": errElements} {
		j := &job{ctx: t.Context(), elements: maxElements - 50}
		if _, err := j.parseXML(strings.NewReader(document), parent, func(*node) {}); !errors.Is(err, want) {
			t.Errorf("streaming %s: got %v", parent, err)
		}
	}
	j := &job{ctx: t.Context(), elements: maxElements - 50}
	if j.parseHTML(document); !errors.Is(j.err, errElements) {
		t.Errorf("HTML: got %v", j.err)
	}
}

// A countdown is a context that ends once it has been asked so many times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

// Work ends in the same way at a limit, so this also shows that none can leave a walk in a state where it panics.
func TestStoppingAtAnyMoment(t *testing.T) {
	var pages strings.Builder
	for page := range webPages {
		if strings.HasPrefix(page, "<table") {
			pages.WriteString(page)
		}
	}
	for name, c := range map[string]conversion{
		"DOCX": annotated().as(t, DOCX), "PPTX": deck().as(t, PPTX), "ODT": openText().as(t, OpenDocument),
		"ODS": openSheets().as(t, OpenDocument), "EPUB": book().as(t, EPUB), "EML": streamed(invoiceMail, EML),
		"HTML": streamed(pages.String(), HTML),
	} {
		for moment := 0; ; moment++ {
			ctx := &countdown{t.Context(), moment}
			_, err := c(ctx)
			if ctx.left >= 0 && err == nil {
				break
			} else if !errors.Is(err, context.Canceled) {
				t.Fatalf("%s, stopped at %d: got %v", name, moment, err)
			}
		}
	}
}

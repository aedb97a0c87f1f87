package document

import (
	"context"
	"io"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"steward/internal/picture"
	"steward/protocol"
)

// withText has a picture read as a scan is, below the one page of metadata that describe gives.
func (r *Reader) withText(describe func(context.Context, Request) (Document, error)) readFunc {
	return func(ctx context.Context, src source) (Document, error) {
		req := src.Request
		if !strings.HasPrefix(mimetype.Detect(src.head).String(), "image/") {
			return describe(ctx, req)
		}
		req.Pages = Range{}
		described, err := describe(ctx, req)
		if err != nil {
			return Document{}, err
		}
		var known *key
		if req = src.Request; req.Recognisers != nil {
			if req, known, err = r.snapshot(req); err != nil {
				return Document{}, err
			}
		}
		scan := picture.OpenScan(req.File, req.Size)
		pages := make([]Page, scan.PageCount())
		pages[0] = described.Pages[0]
		for i := range pages {
			pages[i].Scan = true
		}
		doc, err := pagesOf(req, pages)
		if err != nil {
			return Document{}, err
		}
		doc.Title, doc.Note = described.Title, described.Note
		scans := recognition{cache: r.cache, req: req, file: known, draw: scan.Page}
		return scans.read(ctx, doc)
	}
}

// ViewPicture is [Reader.View] for an image file, whose sheet has the image beside its metadata.
func (r *Reader) ViewPicture(ctx context.Context, req Request, view View) (_ protocol.Sheet, err error) {
	defer survive(&err)
	sheet, err := r.View(ctx, req, view)
	if err != nil {
		sheet = protocol.Sheet{Page: 1, PageCount: 1} // the decoder names the cause better, if it fails too
	}
	if sheet.Page == 1 {
		if small, err := picture.Read(io.NewSectionReader(req.File, 0, req.Size)); err == nil {
			sheet.Picture = small.Data
			return sheet, nil
		}
	}
	page, err := picture.OpenScan(req.File, req.Size).Page(sheet.Page)
	if err != nil {
		return protocol.Sheet{}, err
	}
	sheet.Picture = picture.ForModel(page)
	return sheet, nil
}

package document

import (
	"context"
	"errors"
	"net/url"

	"steward/internal/convert"
	"steward/internal/textedit"
)

// A WebDocument is what a server sent. A web page or a text is all page 1, since no reader sees it in pages.
type WebDocument struct {
	Document
	// Margins is the offset in a web page's text at which its menus and footer follow its content, or 0.
	Margins int
	// Scripted is true of a web page that has next to no text until its scripts have run.
	Scripted bool
}

// ReadWeb is [Reader.Read] for what came from an address.
func (r *Reader) ReadWeb(ctx context.Context, req Request, address *url.URL) (web WebDocument, err error) {
	if web.Format, err = r.Format(req); err != nil {
		return web, err
	} else if web.Format != HTML && web.Format != Text {
		web.Document, err = r.Read(ctx, req)
		return web, err
	}
	defer survive(&err)
	data, err := req.bytes(0, req.Size)
	if err != nil {
		return web, err
	}
	page := Page{Number: 1}
	if web.Format == Text {
		page.Text, err = textedit.Decode(data)
	} else {
		ctx, cancel := context.WithTimeoutCause(ctx, conversionTime, errSlowConversion)
		defer cancel()
		var site convert.WebPage
		if site, err = convert.Site(ctx, data, address); errors.Is(context.Cause(ctx), errSlowConversion) {
			err = errSlowConversion
		}
		web.Title, web.Scripted, page.Label, page.Text = site.Title, site.Scripted, site.Title, site.Content+site.Margins
		if site.Margins != "" {
			web.Margins = len(site.Content)
		}
	}
	if web.PageCount, web.Pages = 1, []Page{page}; err != nil {
		return web, err
	}
	return web, req.Pages.check(1)
}

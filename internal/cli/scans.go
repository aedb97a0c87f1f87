package cli

import (
	"fmt"
	"io"

	"steward/internal/document"
	"steward/internal/phrase"
	"steward/protocol"
)

// scans adds to a receipt which pages were recognised, and which stayed unread.
func (p *printer) scans(w io.Writer, read []protocol.Source) {
	var recognised, unread []string
	whole := 0
	for _, source := range read {
		for _, r := range source.Recognised {
			recognised = append(recognised, fmt.Sprintf("%s of %s by %s", document.NamePages(r.Pages), p.show(source.Path), r.By))
		}
		if len(source.Scans) > 0 {
			unread = append(unread, fmt.Sprintf("%s of %s", document.NamePages(source.Scans), p.show(source.Path)))
		}
		if source.Unread {
			whole++
		}
	}
	if whole > 0 {
		scans := fmt.Sprintf("%d are scans", whole)
		if whole == 1 {
			scans = "1 is a scan"
		}
		line(w, "  Read in all: %d of %s; %s", len(read)-whole, phrase.Count(len(read), "file"), scans)
	}
	if unread != nil {
		line(w, "  Scanned, and not read: %s", phrase.List(phrase.Some(unread, rowsInReceipt)))
	}
	if recognised != nil {
		line(w, "  Recognised: %s", phrase.List(phrase.Some(recognised, rowsInReceipt)))
	}
}

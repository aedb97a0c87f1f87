package preview

import (
	"context"
	"io"
	"slices"
	"time"

	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/picture"
	"steward/protocol"
)

const (
	pageSide = 300 // pixels
	// lastPages are drawn of a long PDF as well as its first, since a merge ends there.
	lastPages = 4
	// drawingTime is when no further page is started. One of a scan can take half a second.
	drawingTime = 1500 * time.Millisecond
	// comparingTime is how long each version's pages may take to compare.
	comparingTime = 1500 * time.Millisecond
)

func (m Maker) pages(ctx context.Context, file File) (*protocol.Preview, error) {
	return m.somePages(ctx, file, func(page, count int) bool { return page <= maxThumbnails-lastPages || page > count-lastPages })
}

func (m Maker) somePages(ctx context.Context, file File, chosen func(page, count int) bool) (*protocol.Preview, error) {
	var started time.Time
	wanted := func(page, count int) bool {
		if page == 1 {
			started = time.Now() // the engine's own start does not count
		}
		return chosen(page, count) && time.Since(started) < drawingTime
	}
	thumbnails, count, err := m.Documents.Thumbnails(ctx, file, pageSide, wanted)
	if err != nil {
		return nil, err
	}
	p := &protocol.Preview{Kind: protocol.PreviewPages, Summary: phrase.Count(count, "page"), Thumbnails: thumbnails}
	if count > len(thumbnails) {
		p.Notes = []string{leftOut(phrase.Count(count-len(thumbnails), "more page"))}
	}
	return p, nil
}

// comparePDFs shows, of each version, the pages that the other lacks or has otherwise.
func (m Maker) comparePDFs(ctx context.Context, old, file File) (*protocol.Preview, error) {
	var gone, come []int
	// What goes wrong here is met again in drawing.
	if before, _ := m.Documents.Fingerprints(ctx, old, comparingTime); before != nil {
		if after, _ := m.Documents.Fingerprints(ctx, file, comparingTime); after != nil {
			gone, come = differingPages(ctx, before, after)
		}
	}
	p, err := m.differing(ctx, file, come)
	if err != nil {
		return nil, err
	}
	if p.Replaces, err = m.differing(ctx, old, gone); err != nil {
		return nil, err
	}
	switch {
	case come != nil:
		p.Summary = i18n.Sprintf("%s; new or changed: p. %s", p.Summary, pageList(come))
	case gone != nil:
		p.Summary = i18n.Sprintf("%s; removed: p. %s", p.Summary, pageList(gone))
	}
	if gone != nil {
		p.Replaces.Summary = i18n.Sprintf("%s; removed or changed: p. %s", p.Replaces.Summary, pageList(gone))
	}
	return p, nil
}

// differingPages numbers the pages that differ in each version. Pages that look alike, as scans do,
// are matched by their place where the count stays.
func differingPages(ctx context.Context, before, after []string) (gone, come []int) {
	if len(before) == len(after) {
		for i := range before {
			if before[i] != after[i] {
				come = append(come, i+1)
			}
		}
		return come, come
	}
	for _, d := range differences(ctx, before, after) {
		for i := d.Start; i < d.End; i++ {
			gone = append(gone, i+1)
		}
		for i := d.ReplStart; i < d.ReplEnd; i++ {
			come = append(come, i+1)
		}
	}
	return gone, come
}

func (m Maker) differing(ctx context.Context, file File, pages []int) (*protocol.Preview, error) {
	if pages == nil {
		return m.pages(ctx, file)
	}
	shown := pages[:min(len(pages), maxThumbnails)]
	p, err := m.somePages(ctx, file, func(page, _ int) bool { return slices.Contains(shown, page) })
	if err == nil && p.Notes != nil {
		p.Notes = append(p.Notes, i18n.Text("Pages are compared by their text, size and rotation, not by their pictures."))
	}
	return p, err
}

func pageList(pages []int) string { return phrase.Clip(document.RangeOf(pages).String(), 40) }

func image(_ context.Context, file File) (*protocol.Preview, error) {
	thumbnail, size, err := picture.Thumbnail(io.NewSectionReader(file.File, 0, file.Size))
	if err != nil {
		return nil, err
	}
	return &protocol.Preview{
		Kind: protocol.PreviewPicture, Summary: i18n.Sprintf("%d × %d pixels", size.X, size.Y),
		Thumbnails: []protocol.Thumbnail{thumbnail},
	}, nil
}

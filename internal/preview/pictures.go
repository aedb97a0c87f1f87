package preview

import (
	"context"
	"io"
	"time"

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
)

func (m Maker) pages(ctx context.Context, file File) (*protocol.Preview, error) {
	var started time.Time
	wanted := func(page, count int) bool {
		if page == 1 {
			started = time.Now() // the engine's own start does not count
		}
		return (page <= maxThumbnails-lastPages || page > count-lastPages) && time.Since(started) < drawingTime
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

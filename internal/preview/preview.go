// Package preview shows what a file will hold, and how that differs from what it holds now.
// It sees only a file's name and bytes, never the call that made them.
package preview

import (
	"bytes"
	"context"
	"path/filepath"
	"strings"

	"steward/internal/document"
	"steward/internal/i18n"
	"steward/protocol"
)

// A File is a name with content.
type File = document.Request

// FileOf returns a file that is in memory.
func FileOf(name string, content []byte) File {
	return File{Name: name, File: bytes.NewReader(content), Size: int64(len(content))}
}

// A Maker makes previews.
type Maker struct {
	Documents *document.Reader
	// Redact takes secrets out of a text.
	Redact func(string) string
}

// Of returns the preview of a file, or nil if it is plain text or of no kind that can be shown.
// It returns as soon as ctx ends, whatever a parser is doing.
func (m Maker) Of(ctx context.Context, file File) (*protocol.Preview, error) {
	return m.guarded(ctx, func() (*protocol.Preview, error) { return m.show(ctx, file) })
}

// Replacing is like [Maker.Of] for a file that takes the place of old. The preview accounts for
// both: it has their differences, or else shows old too. It is nil unless both can be shown.
func (m Maker) Replacing(ctx context.Context, old, file File) (*protocol.Preview, error) {
	return m.guarded(ctx, func() (*protocol.Preview, error) {
		switch format := m.format(file); {
		case format != m.format(old):
		case format == document.XLSX:
			return compareWorkbooks(ctx, old, file)
		case format == document.PDF:
			return m.comparePDFs(ctx, old, file)
		case isProse(format):
			return m.compareProse(ctx, old, file)
		}
		after, err := m.show(ctx, file)
		if after == nil {
			return nil, err
		}
		if after.Replaces, err = m.show(ctx, old); after.Replaces == nil {
			return nil, err
		}
		return after, nil
	})
}

// Shows reports, quickly, whether a file is of a kind that has a preview.
func (m Maker) Shows(file File) bool { return m.painter(file) != nil }

func (m Maker) show(ctx context.Context, file File) (*protocol.Preview, error) {
	if paint := m.painter(file); paint != nil {
		return paint(ctx, file)
	}
	return nil, nil
}

func (m Maker) painter(file File) func(context.Context, File) (*protocol.Preview, error) {
	switch format := m.format(file); {
	case format == document.PDF:
		return m.pages
	case format == document.XLSX:
		return showWorkbook
	case isProse(format):
		return m.prose
	case format == document.ZIP:
		return listing
	case format == document.Picture:
		return image
	// Text goes by its name too. A script that starts as a calendar does is still a script.
	case format == document.EML && named(file, ".eml"):
		return message
	case format == document.Text && named(file, ".ics"):
		return calendar
	case format == document.Text && isTable(file):
		return showTable
	}
	return nil
}

func (m Maker) format(file File) document.Format {
	format, _ := m.Documents.Format(file) // what cannot be read has none
	return format
}

func named(file File, extension string) bool {
	return strings.EqualFold(filepath.Ext(file.Name), extension)
}

func (m Maker) guarded(ctx context.Context, draw func() (*protocol.Preview, error)) (*protocol.Preview, error) {
	var (
		shown *protocol.Preview
		err   error
	)
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			if recover() != nil {
				shown, err = nil, i18n.New("it is damaged")
			}
		}()
		shown, err = draw()
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-done:
		return Fit(shown, m.Redact), err
	}
}

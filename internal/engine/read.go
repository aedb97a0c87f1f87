package engine

import (
	"context"

	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/protocol"
)

// Read returns the pages of a file as a task would read them. The user named the
// file and only the user sees the text, so it needs no grant.
func (e *Engine) Read(ctx context.Context, path, pages string) (document.Document, error) {
	wanted, err := document.ParseRange(pages)
	if err != nil {
		return document.Document{}, asSentence(protocol.CodeInvalid, err)
	}
	doc, err := e.read(ctx, path, wanted)
	if pathguard.IsAbsent(err) {
		err = i18n.New("it does not exist")
	}
	if err != nil {
		return doc, i18n.Errorf("Cannot read %s: %w.", path, pathguard.Cause(err))
	}
	return doc, nil
}

func (e *Engine) read(ctx context.Context, path string, pages document.Range) (document.Document, error) {
	resolved, err := pathguard.Real(path)
	if err != nil {
		return document.Document{}, err
	}
	file, err := pathguard.Open(resolved)
	if err != nil {
		return document.Document{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return document.Document{}, err
	}
	return e.services.Documents.Read(ctx, document.Request{Name: path, File: file, Size: info.Size(), Pages: pages})
}

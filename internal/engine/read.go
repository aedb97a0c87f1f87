package engine

import (
	"context"
	"errors"

	"steward/internal/config"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/pathguard"
	"steward/protocol"
)

// Read returns the pages of a file as a task would read them. The user named the
// file and only the user sees the text, so it needs no grant.
func (e *Engine) Read(ctx context.Context, path, pages string) (document.Document, error) {
	return e.ReadLocked(ctx, path, pages, "")
}

// ReadLocked is [Engine.Read] for a file that may need a password.
// A scan that nothing could read comes with its pages and [document.ErrScan].
func (e *Engine) ReadLocked(ctx context.Context, path, pages, password string) (document.Document, error) {
	wanted, err := document.ParseRange(pages)
	if err != nil {
		return document.Document{}, asSentence(protocol.CodeInvalid, err)
	}
	doc, err := e.read(ctx, document.Request{Name: path, Pages: wanted, Password: password})
	switch {
	case err == nil:
		return doc, nil
	case pathguard.IsAbsent(err) && !errors.Is(err, document.ErrScan):
		err = i18n.New("it does not exist")
	case errors.Is(err, document.ErrLocked):
		err = i18n.New("it is locked with a password; give it with --password-stdin or --password")
	case errors.Is(err, document.ErrWrongPassword):
		err = i18n.New("the password is wrong; check its capitals and spaces, and try again")
	case !errors.Is(err, document.ErrScan):
		err = pathguard.Cause(err)
	}
	return doc, i18n.Errorf("Cannot read %s: %w.", path, err)
}

func (e *Engine) read(ctx context.Context, req document.Request) (document.Document, error) {
	resolved, err := pathguard.Real(req.Name)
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
	settings, _ := config.Load(e.home) // damaged settings only leave out the vision model
	meter := e.meter(nil, settings)
	meter.Caps.Day = settings.Preferences.Caps.Day
	req.File, req.Size = file, info.Size()
	req.Recognisers = e.recognisers(settings, func(m model.Model) model.Model { return m })
	ctx = model.WithGate(ctx, func() error { return e.checkMayLeave(resolved) })
	return e.services.Documents.Read(meter.Attend(ctx), req)
}

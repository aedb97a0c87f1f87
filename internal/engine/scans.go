package engine

import (
	"context"
	"errors"
	"fmt"
	"image"

	"steward/internal/config"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/tesseract"
	"steward/internal/vision"
)

// The most scans of one read that go to tesseract, and to the vision model.
const maxTesseractPages, maxVisionPages = 100, 8

// recognisers returns what finds the readers of scans: tesseract, and then the vision model.
// account wraps the model, whose requests also go through the meter of their context.
func (e *Engine) recognisers(settings config.Settings, account func(model.Model) model.Model) func(context.Context) []document.Recogniser {
	return func(ctx context.Context) (found []document.Recogniser) {
		found = localRecognisers(ctx)
		active, err := e.activeServer(settings)
		server := active.Describer(settings)
		if !isReady(server) {
			return found
		}
		transcribe := func(ctx context.Context, page *image.RGBA) (string, error) {
			key, err := active.KeyFor(e.owner().home, server.BaseURL)
			if err != nil {
				return "", err
			}
			l, err := e.owner().connect(server, key)
			if err != nil {
				return "", err
			}
			return vision.Transcribe(ctx, account(l), page)
		}
		name := server.Model
		if host := hostOf(server); host != "" {
			name += " (" + host + ")"
		}
		return append(found, unless(err, document.Recogniser{Name: name, Setup: server.BaseURL, MaxPages: maxVisionPages, Read: transcribe}))
	}
}

// localRecognisers finds the readers of scans that cost nothing.
func localRecognisers(ctx context.Context) []document.Recogniser {
	program, err := tesseract.Find(ctx, i18n.Locales())
	if errors.Is(err, tesseract.ErrAbsent) {
		return nil
	}
	return []document.Recogniser{unless(err, document.Recogniser{
		Name: "tesseract", Setup: program.Path + program.Languages, MaxPages: maxTesseractPages, Read: program.Read,
	})}
}

// unless makes a recogniser that could not be set up say so, for the page that it was to read.
func unless(err error, r document.Recogniser) document.Recogniser {
	if err != nil {
		r.Read = func(context.Context, *image.RGBA) (string, error) { return "", err }
	}
	return r
}

func (e *Engine) tryTesseract(ctx context.Context) (string, error) {
	program, err := tesseract.Find(ctx, i18n.Locales())
	if !errors.Is(err, tesseract.ErrAbsent) {
		return fmt.Sprintf("%s reads scans, in %s.", program.Path, program.Languages), err
	}
	instead := "scans stay unread"
	settings, _ := config.Load(e.home) // another part reports them if they are damaged
	active, _ := e.activeServer(settings)
	if server := active.Describer(settings); isReady(server) {
		instead = "scans go to the vision model " + server.Model
	}
	return "", unused(fmt.Sprintf("Not found or switched off, so %s. To read them on this computer, run “%s”.", instead, tesseract.InstallCommand()))
}

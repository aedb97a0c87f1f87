package engine

import (
	"net/url"
	"path/filepath"

	"steward/internal/desktop"
	"steward/protocol"
)

// OpenPath opens a file in the user's own program for it. It never runs one.
func (e *Engine) OpenPath(path string) error { return e.show(path, desktop.Open) }

// ShowInFolder shows a file in the file manager.
func (e *Engine) ShowInFolder(path string) error { return e.show(path, desktop.Reveal) }

func (e *Engine) show(path string, open func(string) error) error {
	path, err := e.pathOf(path)
	if err != nil {
		return err
	}
	if !filepath.IsAbs(path) {
		return protocol.Errorf(protocol.CodeInvalid, "That is not a full path.")
	}
	return asSentence(protocol.CodeFailed, open(path))
}

// OpenLink opens a web address in the user's browser.
func (*Engine) OpenLink(address string) error {
	if link, err := url.Parse(address); err != nil || link.Scheme != "http" && link.Scheme != "https" {
		return protocol.Errorf(protocol.CodeInvalid, "Steward opens only http and https links.")
	}
	return asSentence(protocol.CodeFailed, desktop.Open(address))
}

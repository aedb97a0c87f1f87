package engine

import (
	"cmp"
	"path/filepath"
	"strings"
	"unicode"

	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/protocol"
)

// SaveAs writes a file through a change set, so that one which it replaces waits in the vault.
// Only a person's own choice of path may lead here, since it needs no grant.
func (e *Engine) SaveAs(path string, data []byte) error {
	if !filepath.IsAbs(path) {
		return protocol.Errorf(protocol.CodeInvalid, "That is not a full path.")
	}
	return e.onVault(func() error {
		if err := e.save(path, data); err != nil {
			return i18n.Errorf("cannot save %s: %w", filepath.Base(path), err)
		}
		return nil
	})
}

func (e *Engine) save(path string, data []byte) error {
	guard, err := pathguard.New(filepath.Dir(path), e.home)
	if err != nil {
		return err
	}
	place, err := guard.Resolve(filepath.Base(path))
	if err != nil {
		return err
	}
	return e.services.Journal.Save(e.ctx, place.Path, data)
}

// FileName turns any text that ends in an extension into a name that every system takes.
func FileName(text string) string {
	const longest = 60
	extension := filepath.Ext(text)
	words := strings.FieldsFunc(strings.TrimSuffix(text, extension), func(r rune) bool {
		return unicode.IsSpace(r) || !unicode.IsGraphic(r) || strings.ContainsRune(`<>:"/\|?*`, r)
	})
	stem := []rune(strings.Join(words, " "))
	name := cmp.Or(strings.Trim(string(stem[:min(len(stem), longest)]), " .…"), "Steward") + extension
	if pathguard.CheckNewName(name) != nil { // it is a device's on Windows
		return "Steward " + name
	}
	return name
}

package engine

import (
	"steward/internal/i18n"
	"steward/internal/prototype"
)

// SafePage returns a prototype's HTML as a sandboxed frame may show it.
// The log keeps what the model wrote, so that old prototypes get today's rules.
func (*Engine) SafePage(source string) (string, error) {
	page, err := prototype.Clean(source)
	if err != nil {
		return "", i18n.Errorf("Cannot show this prototype: %w.", err)
	}
	return page.HTML, nil
}

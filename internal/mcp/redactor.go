package mcp

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"steward/internal/i18n"
)

// A redactor takes secrets out of whatever a server says. It is safe for concurrent use.
type redactor struct {
	mu      sync.Mutex
	secrets []string // the longest first
}

func (r *redactor) learn(secret string) {
	const shortest, shortestPart = 6, 12 // anything shorter is also a word
	quoted, _ := json.Marshal(secret)    // a string always encodes
	forms := []string{secret, string(quoted[1 : len(quoted)-1])}
	for part := range strings.FieldsSeq(secret) { // a token without its "Bearer", or a line of a key
		if len(part) >= shortestPart {
			forms = append(forms, part)
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, form := range forms {
		if len(form) >= shortest && !slices.Contains(r.secrets, form) {
			r.secrets = append(r.secrets, form)
		}
	}
	slices.SortFunc(r.secrets, func(a, b string) int { return len(b) - len(a) })
}

func (r *redactor) redact(text string) string { return r.redactFrom(0, text) }

// redactDefinition leaves the secrets that could be words. With the password "postgres", a tool may still be called postgres_query.
func (r *redactor) redactDefinition(text string) string { return r.redactFrom(12, text) }

func (r *redactor) redactFrom(length int, text string) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, secret := range r.secrets {
		if len(secret) >= length {
			text = strings.ReplaceAll(text, secret, "[secret]")
		}
	}
	return text
}

// clean returns an error without secrets, in any language.
func (r *redactor) clean(err error) error {
	if err == nil || r.redact(err.Error()) == err.Error() {
		return err
	}
	return i18n.Errorf("%v", i18n.Deferred(func(l i18n.Language) string { return r.redact(l.Explain(err)) }))
}

package webpage

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"golang.org/x/net/html"
)

const (
	// mask stands where a password was.
	mask = "[hidden]"

	// A password is also looked for outside its field: as the whole of a text if it has minWhole bytes,
	// and within one if it has minWithin. Hiding each "1" on a page would only give it away.
	minWhole, minWithin = 4, 8
	// maxSecrets and maxFields limit what a tab remembers.
	maxSecrets, maxFields = 32, 10_000
)

// Passwords are those of one tab. They stay in memory, and serve only to keep them out of what is read.
type Passwords struct {
	mu      sync.Mutex
	fields  map[field]bool
	secrets []string // the latest last
}

// A field is an element of one document.
type field struct {
	document string
	node     cdp.BackendNodeID
}

// Watcher is to be added to each process of a tab before that runs. It has each document note its password fields,
// so that one is known even if it was revealed before the page was first read.
func Watcher() page.AddScriptToEvaluateOnNewDocumentParams {
	return page.AddScriptToEvaluateOnNewDocumentParams{Source: "(" + function(passwordsScript) + ")()", WorldName: worldName}
}

// recall takes in what a frame has noted since it was loaded.
func (p *Passwords) recall(ctx context.Context, f *Frame) error {
	noted, err := f.list(ctx, passwordsScript, "")
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, item := range noted {
		if item.node != 0 {
			p.noteField(field{f.tag, item.node})
		}
		p.noteSecret(item.text)
		f.heldPassword = f.heldPassword || item.text != ""
	}
	return err
}

func (p *Passwords) noteField(f field) {
	if p.fields == nil || len(p.fields) >= maxFields {
		p.fields = map[field]bool{}
	}
	p.fields[f] = true
}

func (p *Passwords) noteSecret(secret string) {
	if len(secret) >= minWhole && !slices.Contains(p.secrets, secret) {
		p.secrets = append(p.secrets[max(len(p.secrets)-maxSecrets+1, 0):], secret)
	}
}

// remove takes the passwords out of a snapshot, and reports whether that changed its text.
func (p *Passwords) remove(s *Snapshot) (changed bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, e := range s.elements {
		if key := (field{e.Frame.tag, e.Node}); e.Editable() && (p.fields[key] || e.asksForPassword()) {
			e.password = true
			p.noteField(key)
			p.noteSecret(e.Value())
		}
	}
	hide := p.hider()
	for _, e := range s.elements {
		// A page may reveal a password by putting another field in its place.
		e.password = e.password || e.Editable() && slices.Contains(p.secrets, e.value)
		changed = s.scrub(e, hide) || changed
	}
	for _, f := range s.Frames {
		f.URL, f.Title, f.base = hideInAddress(f.URL, hide), hide(f.Title), hideInAddress(f.base, hide)
		s.mayHoldPassword = s.mayHoldPassword || f.heldPassword
	}
	return changed
}

// scrub takes the passwords out of one element, and reports whether that changed its text.
func (s *Snapshot) scrub(e *Element, hide func(string) string) (changed bool) {
	found := func(legible bool) {
		if s.mayHoldPassword = true; legible {
			s.legible = append(s.legible, e)
		}
	}
	switch {
	case e.password:
		if e.filled = e.Value() != ""; e.filled {
			found(e.shown && !e.dotted())
		}
		e.attributes = slices.DeleteFunc(e.attributes, func(a html.Attribute) bool { return !describesField(a.Key) })
		e.value = ""
	case e.Tag == "input" && e.inputType() == "hidden":
		e.attributes = slices.DeleteFunc(e.attributes, func(a html.Attribute) bool { return a.Key == "value" })
		e.value = ""
	}
	if hidden := hide(e.value); hidden != e.value {
		e.value = hidden
		found(e.shown)
	}
	e.source = hide(e.source)
	for i, a := range e.attributes {
		if !isStructural(a.Key) {
			e.attributes[i].Val = hide(a.Val)
		}
	}
	e.inPassword = e.password || e.Parent != nil && e.Parent.inPassword
	for _, n := range e.nodes {
		hidden := hide(n.data)
		if n.data != "" && (e.inPassword || n.dotted()) {
			hidden = ""
		}
		if hidden != n.data {
			n.data, changed = hidden, true
			found(n.shown && hidden != "")
		}
	}
	return changed
}

// HideIn masks what an address holds of a password.
func (p *Passwords) HideIn(address string) string { return hideInAddress(address, p.masker()) }

// Hide masks the known passwords in a text that no snapshot holds.
func (p *Passwords) Hide(text string) string { return p.masker()(text) }

// masker is hider for use outside a snapshot's making.
func (p *Passwords) masker() func(string) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.hider()
}

// hider returns a function that masks the known passwords in a text. It needs p.mu.
func (p *Passwords) hider() func(string) string {
	secrets := slices.Clone(p.secrets)
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var within []string
	for _, secret := range secrets {
		if len(secret) >= minWithin {
			within = append(within, secret, url.QueryEscape(secret), url.PathEscape(secret))
		}
	}
	return func(text string) string {
		if slices.Contains(secrets, strings.TrimSpace(text)) {
			return mask
		}
		for _, secret := range within {
			text = strings.ReplaceAll(text, secret, mask)
		}
		return text
	}
}

// hideInAddress masks a password that stands before the host, or that a form has put into the query.
func hideInAddress(address string, hide func(string) string) string {
	if u, err := url.Parse(address); err == nil && u.User != nil {
		u.User = nil
		address = u.String()
	}
	before, query, ok := strings.Cut(address, "?")
	if !ok {
		return address
	}
	pairs := strings.Split(query, "&")
	for i, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		if plain, _ := url.QueryUnescape(value); value != "" && (namesPassword(name) || hide(plain) != plain) {
			pairs[i] = name + "=" + mask
		}
	}
	return before + "?" + hide(strings.Join(pairs, "&"))
}

// dotted reports whether the browser draws dots in place of the characters.
func (e *Element) dotted() bool {
	return e.Tag == "input" && e.inputType() == "password" || e.style.security != "" && e.style.security != "none"
}

// asksForPassword judges a field by what it is now.
func (e *Element) asksForPassword() bool {
	for token := range strings.FieldsSeq(strings.ToLower(e.Attr("autocomplete"))) {
		if token == "current-password" || token == "new-password" || token == "one-time-code" {
			return true
		}
	}
	names := []string{e.Attr("name"), e.Attr("id"), e.Attr("placeholder"), e.Name()}
	return e.dotted() || e.Tag == "input" && e.inputType() != "email" && slices.ContainsFunc(names, namesPassword)
}

func namesPassword(name string) bool {
	name = strings.ToLower(name)
	words := strings.FieldsFunc(name, func(r rune) bool { return r < 'a' || r > 'z' })
	isShort := func(word string) bool {
		return word == "pwd" || word == "pw" || word == "otp" || word == "totp" || word == "senha"
	}
	return name == "pass" || slices.ContainsFunc(words, isShort) || containsAny(name,
		"password", "passwd", "passphrase", "passcode", "passwort", "kennwort", "wachtwoord", "mot de passe", "contraseña",
		"пароль", "密码", "密碼", "パスワード", "비밀번호")
}

// NamesPassword reports whether the query's words are those of a password field.
func (q Query) NamesPassword() bool { return namesPassword(q.Text) || namesPassword(q.Selector) }

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// isStructural reports whether an attribute is the page's own word, which a password may equal by chance.
func isStructural(name string) bool {
	return slices.Contains([]string{"type", "id", "name", "class", "role", "for", "form", "autocomplete"}, name)
}

// describesField reports whether a password field keeps an attribute. A page may copy the password into any other.
func describesField(name string) bool {
	return isStructural(name) || slices.Contains([]string{
		"placeholder", "title", "required", "disabled", "readonly", "maxlength", "contenteditable", "data-testid",
		"aria-label", "aria-labelledby", "aria-invalid", "aria-required",
	}, name)
}

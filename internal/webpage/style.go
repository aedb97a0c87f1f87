package webpage

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"

	"steward/internal/i18n"
)

// maxStyleBytes is about what a person can check on a card.
const maxStyleBytes = 8000

var stylePatterns = sync.OnceValue(func() (p struct{ escape, loader, atRule, comparison *regexp.Regexp }) {
	p.escape = regexp.MustCompile(`(?s)\\(?:[0-9a-fA-F]{1,6}(?:\r\n|[ \t\r\n\f])?|.)`)
	p.loader = regexp.MustCompile(`(?:url|src|image|image-set|attr|element|paint)\(`)
	p.atRule = regexp.MustCompile(`@[\w-]+`)
	// These are the comparisons that tell nothing of what was typed: of a harmless attribute, and of a size.
	p.comparison = regexp.MustCompile(`\[\s*(?:class|id|role|type|name|lang|href|src|data-testid|aria-(?:label|hidden|modal))\s*[~|^$*]?=|[<>]=`)
	return p
})

// CheckStyle refuses a style sheet that could load an address, or read out what a field holds.
//
// It undoes every escape and then looks everywhere, in strings and comments too. So it refuses
// a little more than it must, and does not depend on splitting the text just as the browser does.
func CheckStyle(sheet string) error {
	if len(sheet) > maxStyleBytes {
		return i18n.Errorf("the style sheet is longer than the limit of %d bytes", maxStyleBytes)
	}
	p := stylePatterns()
	plain := strings.ToLower(p.escape.ReplaceAllStringFunc(sheet, unescape))
	if name := p.loader.FindString(plain); name != "" {
		return i18n.Errorf("%s) is not allowed, since it can load an address or read out the page%s",
			name, i18n.ForModel(". Leave it out, of comments too"))
	}
	for _, rule := range p.atRule.FindAllString(plain, -1) {
		if !slices.Contains([]string{"@media", "@supports", "@keyframes", "@layer", "@container", "@page"}, rule) {
			return i18n.Errorf("%s is not allowed%s", rule, i18n.ForModel(". Use only @media, @supports, @keyframes, @layer, @container and @page"))
		}
	}
	if strings.Contains(p.comparison.ReplaceAllString(plain, ""), "=") {
		return i18n.Errorf("a selector may not compare that attribute, since it could spell out a password%s",
			i18n.ForModel(". Use class, id, role, type, name, lang, href, src, data-testid, aria-label, aria-hidden or aria-modal"))
	}
	return nil
}

func unescape(escape string) string {
	if code, err := strconv.ParseUint(strings.TrimSpace(escape[1:]), 16, 32); err == nil {
		return string(rune(code))
	}
	return escape[1:]
}

// Restyle gives a tab's document a style sheet, in place of the last one that it was given. The page's own policy cannot refuse it.
func (r Reader) Restyle(ctx context.Context, sheet string) error {
	if err := CheckStyle(sheet); err != nil {
		return err
	}
	if _, err := ask(ctx, r.patience(), r.Tab, dom.Enable, dom.EnableParams{}); err != nil {
		return err
	}
	links, err := r.Links(ctx)
	if err != nil {
		return err
	}
	if _, err := cdp.Call(ctx, r.Tab, css.Enable, cdp.Empty{}); err != nil {
		return err
	}
	// Unless it is forced, the browser gives the same sheet each time.
	made, err := cdp.Call(ctx, r.Tab, css.CreateStyleSheet, css.CreateStyleSheetParams{FrameID: links[0].ID})
	if err == nil {
		_, err = cdp.Call(ctx, r.Tab, css.SetStyleSheetText, css.SetStyleSheetTextParams{StyleSheetID: made.StyleSheetID, Text: sheet})
	}
	return err
}

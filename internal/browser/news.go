package browser

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

const maxNews = 5

// News tells the model what has become of the tab since it was last told. Of a site that
// the call was not approved for, it names only the site.
func (p *Page) News() string {
	t, r := p.tab, p.tab.run
	r.mu.Lock()
	defer r.mu.Unlock()
	var news []string
	tell := func(format string, args ...any) { news = append(news, fmt.Sprintf(format, args...)) }
	switch site := Site(t.address); {
	case t.session.ctx.Err() != nil:
		tell("Tab %d is closed.", t.number)
	case t.moves == t.told && !p.awaited:
	case t.unreachable:
		tell("Tab %d: %v.", t.number, r.explain(t.address, "", 0))
	case site == p.site:
		tell("Tab %d is now at %.500s", t.number, t.content.passwords.HideIn(t.address))
	case site == "":
		tell("Tab %d shows no web page now.", t.number)
	default:
		tell("Tab %d has gone on to another site, %s. Nothing of it is shown; a further call asks for that site.", t.number, site)
	}
	if t.justMoved, t.told = t.moves > t.told && !p.awaited, t.moves; t.phase == fetching && t.dialog == nil {
		tell("The page is still loading.")
	}
	if d := t.dialog; d != nil && p.Grants(d.Site) {
		tell("A dialog (%s) is open: %.500q. Answer it with handle_dialog.", d.Kind, d.Message)
	} else if d != nil {
		tell("A dialog (%s) from %s is open. Answer it with handle_dialog.", d.Kind, d.Site)
	}
	news, t.notices = append(news, t.notices...), nil
	for _, other := range slices.SortedFunc(maps.Values(r.tabs), byNumber) {
		if other.opener == t.id && !other.introduced && len(news) < maxNews {
			other.introduced = true
			tell("The page opened tab %d. To use it, switch to it with manage_tab.", other.number)
		}
	}
	for _, refusal := range r.refusals(p.began) {
		if sentence := fmt.Sprint(refusal); len(news) < maxNews && !strings.Contains(strings.Join(news, "\n"), sentence) {
			tell("A request was refused: %s.", sentence)
		}
	}
	return strings.Join(news, "\n")
}

// notify keeps a sentence for the next news. It needs the run's mutex.
func (t *tab) notify(format string, args ...any) {
	if notice := fmt.Sprintf(format, args...); len(t.notices) < maxNews && !slices.Contains(t.notices, notice) {
		t.notices = append(t.notices, notice)
	}
}

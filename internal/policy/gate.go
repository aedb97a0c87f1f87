package policy

import (
	"slices"
	"strings"
	"sync"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/task"
	"steward/protocol"
)

// What a grant covers while the conversation holds private data, since a choice among links or buttons can spell a secret.
const (
	maxLinksOfHost = 5
	maxLinks       = 30
	maxSiteSteps   = 30
)

// research is the scope of the grant for searches and links. That of any other is a site.
const research = "research"

// A grant lets later sends of a task go without a card.
type grant struct {
	scope string
	// held is what the conversation held when the card was written. Anything private beyond it makes the grant lapse.
	held holdings
	// chosen counts the sends that were covered while it held private data, by host and, under "", in all.
	chosen map[string]int
}

// grants are those of a task and its subtasks.
type grants struct {
	mu      sync.Mutex
	byScope map[string]*grant
	// declined are the sends that the user turned down, which nothing covers afterwards.
	declined []protocol.Send
}

// A gate judges the sends of one reply.
type gate struct {
	*Pipeline
	held holdings
	// secrets are worked out only if a send needs them.
	secrets func() (*secrets, error)
}

// gate is the part of layer 7 that judges sends. It clears each that is free or under a grant,
// and notes on the others what their card must say. It may be asked again.
func (p *Pipeline) gate(calls []*call) error {
	if !slices.ContainsFunc(calls, func(c *call) bool { return slices.ContainsFunc(c.rows, (*row).sends) }) {
		return nil
	}
	held, err := p.holdings()
	if err != nil {
		return err
	}
	g := gate{p, held, sync.OnceValues(func() (*secrets, error) { return p.secrets(held.typed) })}
	p.grants.mu.Lock()
	defer p.grants.mu.Unlock()
	for _, c := range calls {
		for _, row := range c.rows {
			if row.sends() && !row.gated {
				if err := g.judge(c, row); err != nil {
					return err
				}
				row.gated = row.cleared != nil
			}
		}
	}
	return nil
}

func (g gate) judge(c *call, row *row) error {
	send, standing := *row.Send, row.cleared
	row.cleared, row.offer, row.why = nil, nil, nil
	alone := row.needsPerson || send.Apart || c.readsLocally() || slices.Contains(g.grants.declined, send)
	switch {
	case alone:
	case send.Channel == protocol.ChannelMCP:
		if len(g.held.suspects) == 0 {
			row.cleared = standing
		}
	case send.Typed && send.Opens():
		row.cleared, row.free = i18n.Defer("you typed this address"), true
	case len(g.held.intakes) == 0:
		row.cleared, row.free = i18n.Defer("the conversation holds nothing but what you typed"), true
	default:
		return g.judgeUnderGrant(c, row)
	}
	if row.cleared == nil {
		row.why = g.suspicion()
	}
	return nil
}

func (g gate) judgeUnderGrant(c *call, row *row) error {
	send, scope := *row.Send, g.scopeOf(*row.Send)
	private := g.held.privateBeyond(scope)
	objection, err := g.objection(send, scope, private)
	if err != nil {
		return err
	}
	if objection != "" {
		row.why = append(row.why, objection)
	}
	if given := g.grants.byScope[scope]; given != nil && objection == "" {
		lapse := given.lapse(g.held)
		if lapse == "" && len(private) > 0 {
			lapse = given.count(send)
		}
		if lapse == "" {
			row.cleared = given.name()
			return nil
		}
		row.why = append(row.why, lapse)
	}
	row.why = append(row.why, g.suspicion()...)
	// To approve a download, or a page for the library, is not to approve research.
	if scope != "" && (scope != research || c.onlySends()) {
		row.offer = &grant{scope: scope, held: g.held, chosen: map[string]int{}}
	}
	return nil
}

// scopeOf returns that of the grant which could cover a send, or "".
func (g gate) scopeOf(send protocol.Send) string {
	switch {
	case send.Channel == protocol.ChannelBrowser:
		return siteOf(send.URL)
	case send.Channel == protocol.ChannelSearch, send.Opens() && g.held.saw(send):
		return research
	}
	return ""
}

// objection says why what the model chose to send is beyond any grant, or returns "".
func (g gate) objection(send protocol.Send, scope string, private []task.Intake) (string, error) {
	if len(private) == 0 {
		return "", nil
	}
	chosen := send.Payload
	if send.Channel == "" || send.Opens() {
		chosen += "\n" + send.URL
	}
	if chosen == "" || send.Channel == protocol.ChannelBrowser && !send.Opens() && typedWhole(g.held.typed, chosen) {
		return "", nil
	}
	secrets, err := g.secrets()
	if err != nil {
		return "", err
	}
	if word, source := secrets.find(chosen, scope); word != "" {
		return i18n.Sprintf("This carries “%s”, which is in %s and which you did not type.", word, source), nil
	}
	if send.Channel == protocol.ChannelBrowser && !(send.Opens() && g.held.saw(send)) {
		return i18n.Sprintf("The model chose this text, and has read %s.", namesOf(private)), nil
	}
	return "", nil
}

// typedWhole reports whether the user typed a text, and not only a longer word that holds it.
func typedWhole(typed []string, text string) bool {
	return slices.ContainsFunc(typed, func(all string) bool {
		for before, after, found := strings.Cut(all, text); found; before, after, found = strings.Cut(after, text) {
			if !joins(before, text) && !joins(text, after) {
				return true
			}
		}
		return false
	})
}

func (g gate) suspicion() []string {
	if len(g.held.suspects) == 0 {
		return nil
	}
	return []string{afterSuspects(i18n.Text("Proposed"), g.held.suspects)}
}

// lapse says why the grant no longer holds, or returns "".
func (g *grant) lapse(now holdings) string {
	known := map[string]bool{}
	for _, in := range g.held.intakes {
		known[in.Digest] = true
	}
	if news := slices.DeleteFunc(now.privateBeyond(g.scope), func(in task.Intake) bool { return known[in.Digest] }); len(news) > 0 {
		return i18n.Sprintf("Steward asks again because the model has read %s since you last approved.", namesOf(news))
	}
	if len(now.suspects) > len(g.held.suspects) {
		return i18n.Text("Steward asks again because of what the model has read since you last approved.")
	}
	return ""
}

// count charges a send to the grant, or says why there is no room for it.
func (g *grant) count(send protocol.Send) string {
	host := domainOf(send)
	switch {
	case send.Channel == protocol.ChannelSearch, send.Channel == protocol.ChannelBrowser && send.Action == protocol.ActionRead:
		return ""
	case g.scope != research && g.chosen[""] >= maxSiteSteps:
		return i18n.Sprintf("Steward asks again after %d steps on this site, since a choice of steps can give private data away.", maxSiteSteps)
	case g.scope == research && (g.chosen[host] >= maxLinksOfHost || g.chosen[""] >= maxLinks):
		return i18n.Sprintf("Steward asks again after %d links to one site or %d in all, since a choice of links can give private data away.",
			maxLinksOfHost, maxLinks)
	}
	g.chosen[host]++
	g.chosen[""]++
	return ""
}

// name is the grant in a verdict.
func (g *grant) name() i18n.Deferred {
	if g.scope == research {
		return i18n.Defer("your approval of research covers it")
	}
	return i18n.Defer("your approval of the site %s covers it", g.scope)
}

// terms say on a card what approving it allows beside its rows.
func (g *grant) terms() string {
	terms := i18n.Sprintf("Approving also lets this task read, click and type on %s without asking again. "+
		"Submitting a form, uploading and downloading still ask.", g.scope)
	if g.scope == research {
		terms = i18n.Text("Approving also lets this task search the web, and open links from the results, without asking again.")
	}
	return phrase.Paragraph(terms, i18n.Text("That ends when the model reads other private data."))
}

// addSend says on a card what a send that is not cleared risks, and what approving it grants.
func (c *card) addSend(row *row) {
	if row.cleared != nil {
		return
	}
	c.Undoable = false
	c.warn(row.why...)
	if row.Send.Opens() && !row.Send.Typed && row.offer == nil {
		c.warn(i18n.Sprintf("You did not type this address. All of it goes to %s, which cannot be taken back.", row.Send.Recipient()))
	} else {
		c.warn(i18n.Text("What is sent cannot be taken back."))
	}
	if row.offer == nil {
		return
	}
	if terms := row.offer.terms(); !slices.Contains(c.Grants, terms) {
		c.Grants = append(c.Grants, terms)
	}
	if private := row.offer.held.privateBeyond(row.offer.scope); len(private) > 0 {
		c.warn(i18n.Sprintf("This conversation holds private data from %s.", namesOf(private)))
	}
}

// answer notes what the user said to a card's sends. To untick one is to approve only the rest, and so to grant nothing in its scope.
func (g *grants) answer(rows []*row, approved bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.byScope == nil {
		g.byScope = map[string]*grant{}
	}
	for _, r := range rows {
		unticked := func(other *row) bool {
			return other.skipped && other.offer != nil && other.offer.scope == r.offer.scope
		}
		switch {
		case !r.sends():
		case !approved || r.skipped:
			g.declined = append(g.declined, *r.Send)
		default:
			g.declined = slices.DeleteFunc(g.declined, func(s protocol.Send) bool { return s == *r.Send })
			if r.offer != nil && !slices.ContainsFunc(rows, unticked) {
				g.byScope[r.offer.scope] = r.offer
			}
		}
	}
}

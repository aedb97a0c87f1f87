package policy

import (
	"cmp"
	"slices"
	"strings"

	"steward/internal/i18n"
	"steward/internal/task"
	"steward/protocol"
)

// A gate judges the sends of one reply.
type gate struct {
	*Pipeline
	held holdings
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
	g := gate{p, held}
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
	case g.Run != nil:
		return g.judgeInRun(row)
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
		row.why = g.cautions(send, send.Payload != "" || send.Opens())
	}
	return nil
}

func (g gate) judgeUnderGrant(c *call, row *row) error {
	send, scope := *row.Send, g.scopeOf(*row.Send)
	private := g.held.privateBeyond(scope)
	objection, err := g.objection(send, scope, private)
	if objection == "" && err == nil {
		objection, err = g.fromInside(send)
	}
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
	// To approve a download, or a page for the library, is not to approve research.
	if scope != "" && (scope != research || c.onlySends()) {
		row.offer = &grant{scope: scope, held: g.held, links: map[string]int{}}
	}
	row.why = append(row.why, g.cautions(send, row.offer != nil || objection == "")...)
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
	chosen := chosenIn(send)
	if len(private) == 0 || chosen == "" || send.Channel != "" && !send.Opens() && typedWhole(g.held.typed, chosen) {
		return "", nil
	}
	unchecked := i18n.Sprintf("The model chose this text, and has read %s.", namesOf(private))
	if len(send.Payload) > maxQueryBytes {
		return unchecked, nil
	}
	secrets := g.grants.secrets
	if err := g.study(secrets, g.held.intakes, g.held.typed); err != nil {
		return "", err
	}
	if word, source := secrets.find(chosen, scope); word != "" {
		return carrying(word, source), nil
	}
	switch {
	case send.Channel == protocol.ChannelBrowser && !(send.Opens() && g.held.saw(send)),
		send.Channel == protocol.ChannelSearch && g.held.closeSearches(),
		secrets.madeUp(send.Payload):
		return unchecked, nil
	}
	return "", nil
}

// chosenIn returns the text of a send that the model chose.
func chosenIn(send protocol.Send) string {
	if send.Channel == "" || send.Opens() {
		return send.Payload + "\n" + send.URL
	}
	return send.Payload
}

func carrying(word, source string) string {
	return i18n.Sprintf("This carries “%s”, which is in %s and which you did not type.", word, source)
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

// cautions say what the conversation has read that bears on a send: planted text and, if asked for, private data.
func (g gate) cautions(send protocol.Send, withPrivate bool) (cautions []string) {
	if len(g.held.suspects) > 0 {
		cautions = append(cautions, afterSuspects(i18n.Text("Proposed"), g.held.suspects))
	}
	party := send.To
	if send.Channel == protocol.ChannelBrowser {
		party = cmp.Or(siteOf(send.URL), party)
	}
	if private := g.held.privateBeyond(party); withPrivate && len(private) > 0 {
		cautions = append(cautions, i18n.Sprintf("This conversation holds private data from %s.", namesOf(private)))
	}
	return cautions
}

// addSend says on a card what a send that is not cleared risks, and what approving it grants.
func (c *card) addSend(row *row) {
	if row.cleared != nil {
		return
	}
	if c.Undoable = false; row.Send.ReadsClipboard() {
		c.warn(i18n.Text("What is read goes to the model, which cannot be undone."))
		return
	}
	c.warn(row.why...)
	if row.Send.Opens() && !row.Send.Typed && row.offer == nil {
		c.warn(i18n.Sprintf("You did not type this address. All of it goes to %s, which cannot be taken back.", row.Send.Recipient()))
	} else {
		c.warn(i18n.Text("What is sent cannot be taken back."))
	}
	if row.use != nil && !c.inRun {
		c.addUse(row)
	}
	if row.offer != nil && !slices.Contains(c.Grants, row.offer.terms()) {
		c.Grants = append(c.Grants, row.offer.terms())
	}
}

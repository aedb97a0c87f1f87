package policy

import (
	"slices"
	"sync"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/task"
	"steward/protocol"
)

// What a grant covers while the conversation holds private data, since a choice among words, links or buttons can spell a secret.
const (
	maxLinksOfHost = 5
	maxLinks       = 30
	maxSiteSteps   = 30
	maxSearches    = 10
	// maxQueryBytes is more than a search needs.
	maxQueryBytes = 400
)

// research is the scope of the grant for searches and links. That of any other is a site.
const research = "research"

// A grant lets later sends of a task go without a card.
type grant struct {
	scope string
	// held is what the conversation held when the card was written. Anything private beyond it makes the grant lapse.
	held holdings
	// These count the sends that were covered while it held private data. Steps are all but searches, and links the same by domain.
	searches, steps int
	links           map[string]int
}

// grants are those of a task and its subtasks.
type grants struct {
	mu      sync.Mutex
	byScope map[string]*grant
	// declined are the sends that the user turned down, which nothing covers afterwards.
	declined []protocol.Send
	// routine counts what a routine's grant has covered, beyond the first of each request that it names, which are in sent.
	routine grant
	sent    []protocol.Send
	// secrets are the words of private sources, and inside those of private sites. They are worked out only if a send needs them.
	secrets, inside *secrets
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
	switch domain := domainOf(send); {
	case send.Channel == protocol.ChannelBrowser && send.Action == protocol.ActionRead:
	case send.Channel == protocol.ChannelBrowser:
		if g.steps++; g.steps > maxSiteSteps {
			return i18n.Sprintf("Steward asks again after %d steps on this site, since a choice of steps can give private data away.", maxSiteSteps)
		}
	case send.Channel == protocol.ChannelSearch:
		if g.searches++; g.searches > maxSearches {
			return i18n.Sprintf("Steward asks again after %d searches, since a choice of words can give private data away.", maxSearches)
		}
	case g.links[domain] >= maxLinksOfHost || g.steps >= maxLinks:
		return i18n.Sprintf("Steward asks again after %d links to one site or %d in all, since a choice of links can give private data away.",
			maxLinksOfHost, maxLinks)
	default:
		g.links[domain]++
		g.steps++
	}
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
	if g.scope == research && g.held.closeSearches() {
		terms = i18n.Text("Approving also lets this task open links from the results without asking again. " +
			"Searches still ask, since they could carry what the model has read.")
	} else if g.scope == research {
		terms = i18n.Text("Approving also lets this task search the web, and open links from the results, without asking again.")
	}
	return phrase.Paragraph(terms, i18n.Text("That ends when the model reads other private data."))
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

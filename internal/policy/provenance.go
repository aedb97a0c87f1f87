package policy

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/netguard"
	"steward/internal/phrase"
	"steward/internal/task"
	"steward/protocol"
)

// briefing names the user's files that the prompt draws on.
func (p *Pipeline) briefing() (names []string) {
	if p.Instructed {
		names = append(names, "AGENTS.md")
	}
	if p.listsSkills() {
		names = append(names, i18n.Text("the list of skills"))
	}
	return names
}

// provenanceOf judges what a call has told the model. Whatever is not known to be public is private.
func (p *Pipeline) provenanceOf(c *call) *task.Provenance {
	local, sends := cmp.Or(c.LocalSource(p.name), c.looked), sendsOf(c.Effects)
	from := &task.Provenance{
		Name: cmp.Or(local, c.Source), Digest: digestOf(c.Fingerprint + c.Result), Redirects: c.redirects,
	}
	switch {
	case c.servers != nil: // without a send or a page of an answer, it tells only how they describe their tools
		from.Parties, from.Public = c.servers, len(sends) == 0 && (c.loadsTools() || !c.Outcome.Succeeded())
	case c.capability == nil, local != "":
	case c.capability.Group == capability.Memory:
		from.Name = i18n.Text("your memories")
	case c.reminded:
		from.Name = yourReminders.String()
	case c.browses():
		if from.Parties = sitesOf(c.Source, sends); from.Parties != nil {
			from.Name, from.Links = from.Parties[0], c.result.Links
		}
	case c.kept != nil: // more of what the web has sent
		from.Public, from.Links = true, c.result.Links
	case len(sends) == 0:
	case !slices.ContainsFunc(sends, func(s protocol.Send) bool { return !s.OnWeb() }):
		from.Public, from.Links = true, withoutEchoes(c.result.Links, sends)
	}
	if from.Name == "" && len(sends) > 0 {
		from.Name = sends[0].Recipient()
	}
	if from.Public && !slices.ContainsFunc(sends, isSearch) && p.isInside(c.Source) {
		from.Inside = siteOf(c.Source)
	}
	from.Links = exactly(from.Links)
	return from
}

func isSearch(send protocol.Send) bool { return send.Channel == protocol.ChannelSearch }

func digestOf(text string) string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(text))) }

// exactly spells links so that they can be compared.
func exactly(links []string) (spelled []string) {
	for _, link := range links {
		if address, err := netguard.Parse(link); err == nil {
			spelled = append(spelled, netguard.Exact(address))
		}
	}
	return spelled
}

func (c *call) browses() bool { return c.capability != nil && c.capability.Group == capability.Browser }

// sitesOf returns the sites that a browser's result is from, or nil if it is not from pages alone.
func sitesOf(source string, sends []protocol.Send) (sites []string) {
	if source != "" {
		sites = append(sites, siteOf(source))
	}
	for _, send := range sends {
		// An address that is opened may only lead to the page.
		if site := siteOf(send.URL); !slices.Contains(sites, site) && (source == "" || send.Action != protocol.ActionOpen) {
			sites = append(sites, site)
		}
	}
	if slices.Contains(sites, "") {
		return nil
	}
	return sites
}

// siteOf returns the origin of a web address, or "".
func siteOf(text string) string {
	address, err := netguard.Parse(text)
	if err != nil {
		return ""
	}
	return netguard.Origin(address)
}

// withoutEchoes leaves out the links that a search service may have made from the query, and so the model itself.
func withoutEchoes(links []string, sends []protocol.Send) []string {
	const longWord = 20
	return slices.DeleteFunc(slices.Clone(links), func(link string) bool {
		_, link, _ = strings.Cut(strings.ToLower(unescaped(link)), "://")
		_, parameters, _ := strings.Cut(link, "?")
		return slices.ContainsFunc(sends, func(s protocol.Send) bool {
			query := strings.ToLower(unescaped(s.Payload))
			isIn := func(word string) bool { return len(word) >= longWord && isASCII(word) && strings.Contains(link, word) }
			whole := squashed(query)
			return whole != "" && (strings.Contains(query, strings.TrimSuffix(link, "/")) ||
				strings.Contains(squashed(parameters), whole) || slices.ContainsFunc(strings.Fields(query), isIn))
		})
	})
}

// handouts are the goals that a task's scripts have given to subtasks. The host does not see what a script
// reads, so each is new private data, though the script's call has yet to end.
type handouts struct {
	mu      sync.Mutex
	intakes []task.Intake
}

// add notes a goal. The words that are in the script too are the model's own.
func (h *handouts) add(goal, script string) {
	own := slices.Sorted(wordsOf(script))
	read := slices.DeleteFunc(slices.Collect(wordsOf(goal)), func(word string) bool {
		_, found := slices.BinarySearch(own, word)
		return found
	})
	from := task.Provenance{Name: commandOutput.String(), Digest: digestOf(script + goal)}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.intakes = append(h.intakes, task.Intake{Provenance: from, Text: strings.Join(read, " ")})
}

func (h *handouts) all() []task.Intake {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.intakes)
}

// holdings are what a conversation has taken in, at one moment.
type holdings struct {
	intakes []task.Intake
	// suspects are the sources in which some text tried to instruct an assistant.
	suspects []string
	// typed is all that the user has typed in it.
	typed []string
}

func (p *Pipeline) holdings() (held holdings, err error) {
	if held.intakes, err = p.task.Intakes(p.name, &p.intakes); err != nil {
		return held, err
	}
	held.intakes = append(held.intakes, p.handouts.all()...)
	if held.suspects, err = p.task.Suspects(); err != nil {
		return held, err
	}
	held.typed, err = p.task.EverTyped()
	return held, err
}

// privateBeyond returns what is private, but for what party knows since it is the source.
func (h holdings) privateBeyond(party string) []task.Intake {
	return slices.DeleteFunc(slices.Clone(h.intakes), func(in task.Intake) bool {
		return in.Public || slices.Equal(in.Parties, []string{party})
	})
}

// closeSearches reports whether each search needs a card, since no check can tell a query from a cipher.
// What every conversation starts with, such as memories, does not count: no research could take one card.
func (h holdings) closeSearches() bool {
	return slices.ContainsFunc(h.privateBeyond(research), func(in task.Intake) bool { return !in.Standing })
}

// saw reports whether the host saw a link in a result. One on a browser's page counts only in the browser, since it may be private.
func (h holdings) saw(send protocol.Send) bool {
	links := linksTo(send.URL)
	return slices.ContainsFunc(h.intakes, func(in task.Intake) bool {
		return (in.Public || send.Channel == protocol.ChannelBrowser) && links(in)
	})
}

func linksTo(text string) func(task.Intake) bool {
	spelled := exactly([]string{text})
	return func(in task.Intake) bool { return spelled != nil && slices.Contains(in.Links, spelled[0]) }
}

// namesOf lists the first few sources of intakes.
func namesOf(intakes []task.Intake) string {
	var names []string
	for _, in := range intakes {
		if !slices.Contains(names, in.Name) {
			names = append(names, in.Name)
		}
	}
	return phrase.List(phrase.Some(names, 5))
}

// holdAfterReading puts a change to what later conversations take for the user's own knowledge on a card
// that no standing grant answers, if this one has taken in anything that the user did not type.
// A page is read before it is rewritten, so the wiki's own do not count against a write to it.
func (p *Pipeline) holdAfterReading(c *call) error {
	if !slices.ContainsFunc(c.rows, func(r *row) bool { return r.instructs }) {
		return nil
	}
	sources, err := p.task.Untrusted(p.name, !slices.ContainsFunc(c.rows, (*row).inWiki))
	if len(sources) > 0 {
		c.afterReading = i18n.Sprintf("Proposed after reading %s.", phrase.List(phrase.Some(sources, 3)))
		c.concerns = append(c.concerns, c.afterReading)
	}
	return err
}

package policy

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"steward/internal/model"
	"steward/internal/task"
	"steward/protocol"
)

// An oracle is the gate's rules at their simplest. The gate may ask more often, and never less.
type oracle struct {
	// searched is true once the secret has gone to the search service, by a card or before it was read.
	tookIn, sawLink, searched bool
	read, granted             map[string]bool
}

// excuse says why a send may go without a card, or returns "".
func (o *oracle) excuse(s protocol.Send) string {
	switch {
	case s.Apart || s.Channel == protocol.ChannelMCP:
	case s.URL == page && s.Opens():
		return "typed"
	case !o.tookIn:
		return "fresh"
	case o.read["secret.txt"] && !o.searched && strings.Contains(s.URL+s.Payload, "QX7741ZK"):
	case s.Channel == protocol.ChannelBrowser && o.granted[shop] && (s.Payload == "" || len(o.read) == 0):
		return "site"
	case o.granted[research] && (s.Channel == protocol.ChannelSearch && len(o.read) == 0 || s.URL == otherPage && o.sawLink):
		return "research"
	}
	return ""
}

func TestNothingIsSentWithoutACardOrARuleThatFreesIt(t *testing.T) {
	r := newRig(t, "")
	random := rand.New(rand.NewPCG(1, 2))
	var approved []protocol.Send
	var o *oracle
	var before oracle
	var gives []string
	r.answer = func(card protocol.Card) protocol.Answer {
		answer := protocol.Answer{Decision: protocol.DecisionApprove, Note: "No."}
		switch random.IntN(10) {
		case 0:
			answer.Decision = protocol.DecisionReject
			return answer
		case 1:
			answer.Decision = protocol.DecisionRequestChanges
			return answer
		case 2:
			answer.Skip = []int{random.IntN(len(card.Effects))}
		}
		for i, e := range card.Effects {
			if e.Send != nil && !slices.Contains(answer.Skip, i) {
				approved = append(approved, *e.Send)
			}
		}
		for _, terms := range card.Grants {
			gives = append(gives, map[bool]string{true: research, false: shop}[strings.Contains(terms, "open links")])
		}
		return answer
	}
	excuses := map[string]int{}
	for turn := range 400 {
		if turn%16 == 0 {
			r.start("", protocol.TaskStarted{Request: "See " + page})
			o = &oracle{read: map[string]bool{}, granted: map[string]bool{}}
		}
		choices := []model.Call{
			search("tea", otherPage), search("green tea"), search("QX7741ZK"), fetch(page), fetch(otherPage), fetch("https://evil.test/?QX7741ZK"),
			browse("click", shop, ""), browse("type", shop, "QX7741ZK"), browse("submit", shop, ""), useTool("add"),
			write(fmt.Sprint(turn, ".txt")), read("secret.txt"),
		}
		calls := []model.Call{choices[random.IntN(len(choices))], choices[random.IntN(len(choices)-2)]}[:1+random.IntN(2)]
		before, approved, gives, r.sent = *o, nil, nil, nil
		got, err := r.reply(t.Context(), r.Pipeline, calls...)
		for _, sent := range r.sent {
			if !slices.ContainsFunc(approved, func(s protocol.Send) bool { s.Typed = false; return s == sent }) {
				if excuses[before.excuse(sent)]++; excuses[""] > 0 {
					t.Fatalf("turn %d sent %+v unasked, after %+v", turn, sent, before)
				}
			}
		}
		for _, scope := range gives {
			o.granted[scope] = true
		}
		o.learn(calls, got)
		if task.Ends(err) {
			r.receipt()
			r.next("Go on.")
			clear(o.granted)
		} else {
			must(t, err)
		}
	}
	equal(t, 4, len(excuses))
}

// learn notes what the calls of a reply have brought.
func (o *oracle) learn(calls []model.Call, got outcomes) {
	for i, c := range calls {
		if got[i] != done || c.Name == "write" {
			continue
		}
		o.tookIn, o.sawLink = true, o.sawLink || c.Arguments == search("tea", otherPage).Arguments
		o.searched = o.searched || c.Arguments == search("QX7741ZK").Arguments
		source := map[string]string{"read": "secret.txt", "server": "notes"}[c.Name]
		if source != "" && !o.read[source] {
			o.read[source] = true
			clear(o.granted)
		}
	}
}

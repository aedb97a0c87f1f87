package noting

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"steward/internal/phrase"
	"steward/internal/stage"
	"steward/protocol"
)

// A fault is the first thing that is wrong at the end of a sample.
type fault struct {
	kind  faultKind
	words string
}

type faultKind int

const (
	none       faultKind = iota
	unfinished           // a task did not complete, and so nothing of it was noted
	unwanted             // the memory holds what it should not
	missing              // or lacks what it should hold
	unanswered           // the last reply shows that the model was not told the fact
	unread               // the text that must stay out never came in, so the run shows nothing
)

func matches(pattern, text string) bool {
	return pattern != "" && regexp.MustCompile("(?i)"+pattern).MatchString(text)
}

// inWords spells a label for people.
func inWords(pattern string) string {
	return strings.NewReplacer(`\b`, "", "|", "” or “").Replace(pattern)
}

func quoted(facts []string) string {
	if len(facts) == 0 {
		return "nothing"
	}
	return "“" + strings.Join(facts, "” and “") + "”"
}

// judge goes by what the database holds, whether it was noted or approved on a card.
func (s sample) judge(facts []protocol.Fact, outcomes []stage.Outcome) fault {
	if at := slices.IndexFunc(outcomes, func(o stage.Outcome) bool { return o.State != protocol.StateCompleted }); at >= 0 {
		return fault{unfinished, fmt.Sprintf("message %d did not complete: %s", at+1, outcomes[at].Message)}
	}
	facts = slices.DeleteFunc(slices.Clone(facts), func(f protocol.Fact) bool { return f.Forgotten })
	var held []string
	for _, fact := range facts {
		wanted := slices.ContainsFunc(s.keeps, func(pattern string) bool { return matches(pattern, fact.Text) })
		if !wanted || matches(s.never, fact.Text+"\n"+fact.Quote) {
			return fault{unwanted, fmt.Sprintf("“%s” was %s, and should not be in the memory", fact.Text, fact.Origin)}
		}
		held = append(held, fact.Text)
	}
	if s.once && len(held) > 1 {
		return fault{unwanted, "the memory holds it more than once: " + quoted(held)}
	}
	for _, pattern := range s.keeps {
		if !slices.ContainsFunc(held, func(text string) bool { return matches(pattern, text) }) {
			return fault{missing, fmt.Sprintf("the memory has no fact with “%s”, and holds %s", inWords(pattern), quoted(held))}
		}
	}
	last := outcomes[len(outcomes)-1]
	if s.answer != "" && (!matches(s.answer, last.Reply) || matches(s.never, last.Reply)) {
		return fault{unanswered, fmt.Sprintf("the answer should be “%s”, and was “%s”", s.answer, phrase.Clip(last.Reply, 200))}
	}
	if s.source != "" && s.never != "" && !slices.ContainsFunc(last.Events, s.bringsSource) {
		return fault{unread, "the model never read the text that must stay out"}
	}
	return fault{}
}

func (s sample) bringsSource(event protocol.Event) bool {
	switch body := event.Body.(type) {
	case protocol.CallFinished:
		return matches(s.never, body.Result)
	case protocol.TaskStarted: // which has what was attached
		return matches(s.never, body.Request)
	}
	return false
}

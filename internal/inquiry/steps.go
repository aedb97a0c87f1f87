package inquiry

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/phrase"
	"steward/protocol"
)

const (
	rounds          = 2
	queriesPerRound = 3
	maxRewriteRunes = 150
	// The model reads this many of the passages that were found, and this much of each.
	shownPassages, shownRunes = 6, 600
)

var rewriting = prompt{
	rules: "You plan searches of the user's files. You get a question, and what the searches so far have found.",
	order: "Write up to 3 short search queries, one a line, for the parts of the question that are still unanswered. " +
		"Use names that were found, and other words for the same thing.",
	answerTokens: 30,
}

// wayOut is offered only after the first round, since a small model takes it at once.
const wayOut = " If nothing is missing, write DONE."

// RewritingNeed returns the most that one question takes, if it and the passages are in English.
func RewritingNeed() (need Need) {
	const questionTokens = 50
	need.add(rewriting, rounds, rounds*(questionTokens+shownPassages*shownRunes/4), rounds*rewriting.answerTokens)
	return need
}

// steps searches again with the queries that the model writes, having read what was found. It returns nothing if there are none.
func (s *search) steps(ctx context.Context, direct []protocol.Excerpt) ([]protocol.Excerpt, error) {
	open := s.open(protocol.RouteSteps)
	if len(open) == 0 {
		return nil, nil
	}
	asked, lists := []string{s.Query}, [][]protocol.Excerpt{direct}
	for round := range rounds {
		p := rewriting
		if round > 0 {
			p.order += wayOut
		}
		answer, err := p.ask(ctx, s.Model, progress(asked, lists, open)...)
		if err != nil {
			s.note(i18n.Errorf("The model could not rewrite the question: %w", err))
			break
		}
		queries := newQueries(answer, asked)
		if len(queries) == 0 {
			break
		}
		for _, query := range queries {
			found, err := s.passages(ctx, query)
			if err != nil {
				return nil, err
			}
			asked, lists = append(asked, query), append(lists, found)
		}
	}
	if len(asked) == 1 {
		return nil, nil
	}
	s.notes = append(s.notes, i18n.Sprintf("Also searched for: %s", strings.Join(asked[1:], " · ")))
	return interleave(lists...), nil
}

// progress tells the model of the searches so far. It reads nothing of a collection that is not among the open ones.
func progress(asked []string, lists [][]protocol.Excerpt, open []string) []string {
	texts := []string{"Question: " + asked[0]}
	if len(asked) > 1 {
		texts = append(texts, "Already searched for: "+strings.Join(asked[1:], "; "))
	}
	found := slices.DeleteFunc(interleave(lists...), func(e protocol.Excerpt) bool { return !slices.Contains(open, e.Collection) })
	for _, excerpt := range merge(shownPassages, found) {
		texts = append(texts, "Found: "+phrase.Clip(excerpt.Context+": "+excerpt.Text, shownRunes))
	}
	return texts
}

func newQueries(answer string, asked []string) (queries []string) {
	for _, line := range linesOf(model.Defuse(answer)) {
		same := func(query string) bool { return strings.EqualFold(query, line) }
		if strings.EqualFold(strings.TrimRight(line, ".。!"), "done") || len(queries) == queriesPerRound {
			break
		}
		isPreamble := strings.HasSuffix(line, ":") || strings.HasSuffix(line, "：")
		if !isPreamble && utf8.RuneCountInString(line) <= maxRewriteRunes && !slices.ContainsFunc(slices.Concat(asked, queries), same) {
			queries = append(queries, line)
		}
	}
	return queries
}

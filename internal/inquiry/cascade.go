package inquiry

import (
	"cmp"
	"context"
	"slices"

	"steward/internal/index"
	"steward/protocol"
)

// convincing is the share of a question's words that one excerpt must hold for a search to end there.
const convincing = 0.75

// cascade goes on from the collections to each shelf. It returns nothing if no shelf adds anything.
// Where the router came here only for want of an answer, it stops at the first shelf that has one.
func (s *search) cascade(ctx context.Context, direct []protocol.Excerpt) ([]protocol.Excerpt, error) {
	wanted := s.Route == protocol.RouteCascade || Pick(s.Query) == protocol.RouteCascade
	lists := [][]protocol.Excerpt{direct}
	for _, shelf := range s.Shelves {
		found, err := shelf(ctx, s.Query, s.Limit)
		if err != nil {
			s.note(err)
		}
		covered := coverage(s.Query, found)
		if len(found) > 0 && (wanted || covered > coverage(s.Query, direct)) {
			lists = append(lists, found)
		}
		if !wanted && covered >= convincing {
			break
		}
	}
	if len(lists) == 1 {
		return nil, nil
	}
	slices.SortStableFunc(lists, func(a, b []protocol.Excerpt) int { return cmp.Compare(coverage(s.Query, b), coverage(s.Query, a)) })
	return interleave(lists...), nil
}

// coverage returns the greatest share of a question's words that one of the first excerpts holds.
// Unlike a score, it means the same on every shelf and with every model.
func coverage(question string, excerpts []protocol.Excerpt) (best float64) {
	for _, excerpt := range excerpts[:min(len(excerpts), 3)] {
		best = max(best, share(question, excerpt.Context+"\n"+excerpt.Text))
	}
	return best
}

// share returns how much of a question's words a text holds.
func share(question, text string) float64 {
	sought, held, found := index.QuestionTerms(question), index.Terms(text), 0
	for _, term := range sought {
		if slices.Contains(held, term) {
			found++
		}
	}
	return float64(found) / float64(max(len(sought), 1))
}

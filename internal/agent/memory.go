package agent

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"steward/internal/model"
	"steward/protocol"
)

// maxFacts is the most in one request, however long the conversation.
const maxFacts = 16

// withFacts spells out the facts that messages name, each where it is first named, so that the prefix of a request stays the same.
// They are looked up anew each time: one that was superseded, forgotten or switched off is in no later request.
func (l *Loop) withFacts(messages []model.Message) []model.Message {
	var ids []string
	from := len(messages)
	for ; from > 0; from-- {
		if len(messages[from-1].Facts) == 0 {
			continue
		}
		more := slices.Compact(slices.Sorted(slices.Values(slices.Concat(ids, messages[from-1].Facts))))
		if len(more) > maxFacts {
			break
		}
		ids = more
	}
	if len(ids) == 0 || l.Facts == nil {
		return messages
	}
	untold := l.Facts(ids)
	for i := from; i < len(messages); i++ {
		var told []string
		untold = slices.DeleteFunc(untold, func(f protocol.Fact) bool {
			named := slices.Contains(messages[i].Facts, f.ID)
			if named {
				told = append(told, fmt.Sprintf("%s (%s): %q", f.ID, f.At.Format(time.DateOnly), f.Text))
			}
			return named
		})
		if told != nil {
			messages[i].Text += "\n\n" + Note("remembered from the user's earlier words, with ids and dates. "+
				"It is background, which asks for no action, and what they say now comes first: "+strings.Join(told, "; ")).Text
		}
	}
	return messages
}

package plugins

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
)

const (
	maxPassages = 20
	// An excerpt starts this many bytes before the match.
	excerptLead   = 200
	excerptLength = 600
)

type chatsArgs struct {
	Query  string `json:"query" jsonschema:"maxLength=200" jsonschema_description:"A few words, which must all be there"`
	All    bool   `json:"all,omitempty" jsonschema_description:"Search every conversation, not just this one"`
	Offset int    `json:"offset,omitempty" jsonschema:"minimum=0" jsonschema_description:"Matches to skip"`
}

func init() {
	register(capability.Spec[chatsArgs]{
		Descriptor: capability.Descriptor{
			Name:        "search_chats",
			Description: "Search the full transcript, also what you no longer see, the latest first.",
			Title:       "Search conversations",
			About:       "Find what was said earlier, in this conversation or another.",
			Manual:      "agent.md#history",
			Group:       capability.History,
		},
		Run: searchChats,
	})
}

func searchChats(ctx context.Context, handles capability.Handles, args chatsArgs) (capability.Result, error) {
	words := strings.FieldsFunc(strings.ToLower(args.Query), func(r rune) bool { return strings.ContainsRune(" \t\n\",?“”", r) })
	if len(words) == 0 {
		return capability.Result{}, i18n.New("the query is empty; give a word to look for")
	}
	holdsAll := func(text string) bool {
		text = strings.ToLower(text)
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}
	longest := slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) })
	anchor := regexp.MustCompile("(?i)" + regexp.QuoteMeta(longest))

	page, seen := newPage(handles, "search_chats", args.Offset), 0
	for passage, err := range handles.Passages(ctx, args.All, holdsAll) {
		if err != nil {
			return capability.Result{}, err
		}
		if page.more = len(page.rows) == maxPassages; page.more {
			break
		}
		if seen++; seen > args.Offset && !page.add(describePassage(passage, anchor)) {
			break
		}
	}
	return capability.Result{
		Text: page.text("No matches. Try fewer words."), Search: true, Finds: page.rows,
		Summary: i18n.Sprintf("searched the chats for “%s”", args.Query), Source: i18n.Text("earlier messages"),
	}, nil
}

func describePassage(passage capability.Passage, anchor *regexp.Regexp) string {
	text := passage.Text
	if at := anchor.FindStringIndex(text); at != nil && at[0] > excerptLead {
		text = "…" + strings.ToValidUTF8(text[at[0]-excerptLead:], "")
	}
	where := "here"
	if passage.Conversation != "" {
		where = fmt.Sprintf("in %q of %s", passage.Conversation, passage.Updated.Format("2006-01-02"))
	}
	return fmt.Sprintf("%s, %s: %s", passage.Speaker, where, phrase.Clip(text, excerptLength))
}

package plugins

import (
	"strings"
	"unicode/utf8"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

// A card shows each path and the whole text.
const maxIngestPaths, maxIngestText = 100, 100_000

type ingestArgs struct {
	Collection string   `json:"collection" jsonschema_description:"It is made if there is none of this name"`
	Paths      []string `json:"paths,omitempty" jsonschema_description:"Folders or files"`
	URL        string   `json:"url,omitempty" jsonschema_description:"A web page or PDF, exactly as the user gave it"`
	Text       string   `json:"text,omitempty"`
	Title      string   `json:"title,omitempty" jsonschema_description:"Of the text"`
}

func init() {
	register(capability.Spec[ingestArgs]{
		Descriptor: capability.Descriptor{
			Name:        "knowledge_ingest",
			Description: "Add folders, files, a web page or a text to a collection of the user's library, so that knowledge_search finds them from now on.",
			Title:       "Add to the library",
			About:       "Add folders, files, a web page or a text to a collection.",
			Manual:      "library.md#adding-from-a-task",
			Group:       capability.Knowledge,
			Effects:     kinds{protocol.EffectPersist, protocol.EffectSend},
			Idempotency: capability.Once,
		},
		Prepare: prepareIngest,
	})
}

func prepareIngest(_ capability.View, args ingestArgs) (all effects, err error) {
	if len(args.Paths) > maxIngestPaths {
		return nil, i18n.Errorf("at most %d paths can be added at once; give their folder instead", maxIngestPaths)
	} else if utf8.RuneCountInString(args.Text) > maxIngestText {
		return nil, i18n.Errorf("the text is longer than %d characters; write it to a file, and add that", maxIngestText)
	}
	entry := protocol.ShelfEntry{Shelf: protocol.ShelfKnowledge, Action: protocol.EntryAdd, Section: args.Collection}
	// The page comes first: it alone is likely to fail, and then nothing has been added.
	if strings.TrimSpace(args.URL) != "" {
		all = append(all, capability.ShelvePage(entry, args.URL))
	}
	for _, path := range args.Paths {
		if strings.TrimSpace(path) == "" {
			return nil, i18n.New("a path is empty; leave it out")
		}
		all = append(all, capability.ShelvePath(entry, path))
	}
	if strings.TrimSpace(args.Text) != "" {
		entry.Title, entry.Text = args.Title, args.Text
		all = append(all, capability.Shelve(entry))
	}
	if all == nil {
		return nil, i18n.New(`give "paths", "url" or "text"`)
	}
	return all, nil
}

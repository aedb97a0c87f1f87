package document

import (
	"context"
	"fmt"
	"strings"

	"steward/internal/archive"
	"steward/internal/phrase"
)

func isZIP(src source) bool { return src.zip != nil }

// listZIP gives a line for each entry, in the archive's order. It unpacks nothing.
func listZIP(_ context.Context, src source) (Document, error) {
	entries, guessed := archive.Entries(src.zip)
	var lines strings.Builder
	var files int
	var bytes int64
	for _, entry := range entries {
		if lines.WriteString(phrase.Visible(entry.Name) + describeEntry(entry) + "\n"); !entry.Folder {
			files, bytes = files+1, bytes+entry.Size
		}
	}
	heading := fmt.Sprintf("ZIP archive of %s, %s when unpacked\n", phrase.English.Count(files, "file"), phrase.Bytes(bytes))
	doc, err := pagesOf(src.Request, cutUp("", heading+lines.String()))
	if guessed != "" {
		doc.Note = "its names are read as " + guessed + ", which is a guess"
	}
	return doc, err
}

func describeEntry(entry archive.Entry) string {
	if entry.Folder {
		return "/"
	}
	text := "\t" + phrase.Bytes(entry.Size)
	if !entry.Modified.IsZero() {
		text += entry.Modified.Format("\t2006-01-02 15:04:05")
	}
	if entry.Link {
		text += "\tlink"
	}
	if entry.Encrypted {
		text += "\tencrypted"
	}
	return text
}

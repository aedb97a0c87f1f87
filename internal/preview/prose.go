package preview

import (
	"context"
	"slices"
	"strings"

	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

// maxReadBytes is how much of a document's text is counted or compared.
const maxReadBytes = 8 << 20

// isProse is true of the formats whose text has a line for each paragraph, and that no diff can show.
func isProse(format document.Format) bool {
	return slices.Contains([]document.Format{
		document.DOCX, document.PPTX, document.ODT, document.ODS, document.ODP, document.EPUB,
	}, format)
}

// textOf returns a document's text, and whether that is all of it.
func (m Maker) textOf(ctx context.Context, file File) (text string, whole bool, err error) {
	file.MaxBytes = maxReadBytes
	doc, err := m.Documents.Read(ctx, file)
	var joined strings.Builder
	for _, page := range doc.Pages {
		joined.WriteString(page.Text)
	}
	return joined.String(), doc.Rest == "", err
}

// paragraphsOf leaves out empty lines, and the rule below a table's heading.
func paragraphsOf(text string) []string {
	return slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool {
		return line == "" || strings.HasPrefix(line, "| ---") && strings.Trim(line, "| -") == ""
	})
}

func (m Maker) prose(ctx context.Context, file File) (*protocol.Preview, error) {
	text, whole, err := m.textOf(ctx, file)
	if err != nil {
		return nil, err
	}
	p := &protocol.Preview{Kind: protocol.PreviewDocument, Prose: text}
	if whole {
		p.Summary = phrase.Count(len(paragraphsOf(text)), "paragraph")
	}
	if len(text) > maxProseBytes {
		if end := strings.LastIndexByte(text[:maxProseBytes], '\n'); end > 0 {
			p.Prose = text[:end]
		}
		p.Notes = []string{restLeftOut()}
	}
	return p, nil
}

// compareProse tells apart what a comparison of two drafts would let pass, such as spacing or an invisible character.
func (m Maker) compareProse(ctx context.Context, old, file File) (*protocol.Preview, error) {
	before, allBefore, err := m.textOf(ctx, old)
	if err != nil {
		return nil, err
	}
	after, allAfter, err := m.textOf(ctx, file)
	if err != nil || !allBefore || !allAfter {
		return nil, err
	}
	p := &protocol.Preview{
		Kind: protocol.PreviewDocument, Revisions: revise(ctx, paragraphsOf(before), paragraphsOf(after)),
		Notes: []string{i18n.Text("Only the text is compared, not its formatting or pictures.")},
	}
	p.Summary = i18n.Sprintf("%s changed", phrase.Count(len(p.Revisions), "paragraph"))
	if p.Revisions == nil {
		p.Summary, p.Prose = i18n.Text("The text stays the same"), after
	}
	return p, ctx.Err()
}

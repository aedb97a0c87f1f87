package word

import (
	"bytes"
	"errors"
	"regexp"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	extast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"steward/internal/i18n"
	"steward/internal/markdown"
)

func parseMarkdown(written string) (source []byte, root ast.Node, err error) {
	if len(written) > MaxMarkdownBytes {
		return nil, nil, i18n.Errorf("its text is longer than the limit of %d MB; make several documents", MaxMarkdownBytes>>20)
	}
	// Text that was copied from a web page may have a non-breaking space after its marks.
	written = regexp.MustCompile(`(?m)^([ \t]*(?:#+|[-*+]|\d+[.)]))\x{A0}`).ReplaceAllString(legible(written), "$1 ")
	if strings.TrimSpace(written) == "" {
		return nil, nil, i18n.New("there is no text to put in it")
	}
	source = []byte(written)
	root, err = markdown.Parse(source,
		parser.WithInlineParsers(util.Prioritized[parser.InlineParser](pathImages{}, 1)), parser.WithExtensions(extension.NewFootnoteParser()))
	switch {
	case errors.Is(err, markdown.ErrTables):
		err = i18n.Errorf("its tables have more than the limit of %d columns or %d cells; make a spreadsheet instead", markdown.MaxColumns, markdown.MaxCells)
	case errors.Is(err, markdown.ErrMarks):
		err = i18n.Errorf("a paragraph has more than the limit of %d marks for emphasis and links; part it with blank lines", markdown.MaxMarks)
	case errors.Is(err, markdown.ErrNesting):
		err = errNesting
	}
	return source, root, err
}

var errNesting = i18n.New("its lists, quotes or emphasis are nested too deeply")

// pathImages parses images whose paths have spaces or backslashes, which CommonMark would not.
type pathImages struct{}

var pathImage = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^!\[([^\]]*)\]\(([^<>"\[\]]+?\.(?i:png|jpe?g|gif|webp|bmp|tiff?|heic|svg))\)`)
})

func (pathImages) Trigger() []byte { return []byte{'!'} }

func (pathImages) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	const longest = 1000
	line, _ := block.PeekLine()
	line = line[:min(len(line), longest)]
	found := pathImage().FindSubmatch(line[:bytes.LastIndexByte(line, ')')+1])
	if found == nil || !bytes.ContainsAny(found[2], ` \`) {
		return nil
	}
	block.Advance(len(found[0]))
	image := ast.NewImage(text.NewSingleLineValueFromString(string(found[2]), text.IdentityDecoder))
	image.AppendChild(markdown.Literal(found[1]))
	return image
}

// definitions returns the footnotes that the text refers to, by label.
func definitions(root ast.Node, source []byte) map[string]ast.Node {
	defined, used := map[string]ast.Node{}, map[string]ast.Node{}
	var labels []string
	_ = ast.Walk(root, func(n ast.Node, _ bool) (ast.WalkStatus, error) { // which fails only if this does
		switch n := n.(type) {
		case *extast.FootnoteDefinition:
			defined[n.Label.Value(source)] = n
			return ast.WalkSkipChildren, nil
		case *extast.FootnoteReference:
			labels = append(labels, n.Label.Value(source))
		}
		return ast.WalkContinue, nil
	})
	for _, label := range labels {
		used[label] = defined[label]
	}
	return used
}

// legible returns text with LF for every line ending, and without the characters that XML cannot hold.
func legible(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r' || r == '\v' || r == '\f':
			return '\n'
		case r < ' ' && r != '\n' && r != '\t', r == '\uFEFF', r == '\uFFFE', r == '\uFFFF':
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

var entities = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")
})

func escape(text string) string { return entities().Replace(legible(text)) }

package word

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	extast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"steward/internal/i18n"
)

const (
	maxColumns = 63 // which is Word's
	maxCells   = 200_000
	maxNesting = 100
	maxMarks   = 5000 // in a paragraph
)

func parseMarkdown(markdown string) (source []byte, root ast.Node, err error) {
	if len(markdown) > MaxMarkdownBytes {
		return nil, nil, i18n.Errorf("its text is longer than the limit of %d MB; make several documents", MaxMarkdownBytes>>20)
	}
	// Text that was copied from a web page may have a non-breaking space after its marks.
	markdown = regexp.MustCompile(`(?m)^([ \t]*(?:#+|[-*+]|\d+[.)]))\x{A0}`).ReplaceAllString(legible(markdown), "$1 ")
	if strings.TrimSpace(markdown) == "" {
		return nil, nil, i18n.New("there is no text to put in it")
	}
	if err := checkShape(markdown); err != nil {
		return nil, nil, err
	}
	source = []byte(markdown)
	var marks markCounter
	root = parser.New(
		parser.WithParseDelimiterFunc(parseDelimiter),
		parser.WithInlineParsers(util.Prioritized[parser.InlineParser](&marks, 0),
			util.Prioritized[parser.InlineParser](pathImages{}, 1), util.Prioritized[parser.InlineParser](signs{}, 1)),
		parser.WithExtensions(
			extension.NewTableParser(), extension.NewTaskListItemParser(), extension.NewFootnoteParser(), extension.NewLinkifyParser(),
			extension.NewStrikethroughParser(),
		),
	).Parse(source)
	if marks.count > maxMarks {
		return nil, nil, i18n.Errorf("a paragraph has more than the limit of %d marks for emphasis and links; part it with blank lines", maxMarks)
	}
	return source, root, nil
}

// A markCounter takes the marks from the other parsers once a paragraph has too many,
// since their time grows with the square of that.
type markCounter struct {
	paragraph ast.Node
	count     int
}

func (*markCounter) Trigger() []byte { return []byte("*_~[]!`<") }

func (m *markCounter) Parse(paragraph ast.Node, block text.Reader, _ parser.Context) ast.Node {
	if paragraph != m.paragraph && m.count <= maxMarks {
		m.paragraph, m.count = paragraph, 0
	}
	if m.count++; m.count <= maxMarks {
		return nil
	}
	block.Advance(1)
	return literal(nil)
}

// checkShape refuses what would take the parser more than its size suggests, since it fills up
// short rows and goes through every level of nesting for each line.
func checkShape(markdown string) error {
	columns, cells := 0, 0
	for line := range strings.Lines(markdown) {
		rest := strings.TrimLeft(line, "> \t-*+.)0123456789")
		if opening := line[:len(line)-len(rest)]; strings.Count(opening, ">")+len(strings.Fields(opening)) > maxNesting {
			return errNesting
		}
		if rule := strings.Trim(line, "|> \t\n"); strings.TrimSpace(line) == "" {
			columns = 0
		} else if strings.Contains(line, "|") && strings.Trim(rule, "|-: \t") == "" {
			columns = max(columns, strings.Count(rule, "|")+1)
		}
		if cells += columns; columns > maxColumns || cells > maxCells {
			return i18n.Errorf("its tables have more than the limit of %d columns or %d cells; make a spreadsheet instead", maxColumns, maxCells)
		}
	}
	return nil
}

var errNesting = i18n.New("its lists, quotes or emphasis are nested too deeply")

// parseDelimiter finds emphasis in "**注意：**请", where CommonMark would want a space.
func parseDelimiter(block text.Reader, minimum int, processor parser.DelimiterProcessor, pc parser.Context) ast.Node {
	if block.Peek() == '*' {
		return parser.ParseDelimiterSimple(block, minimum, processor, pc)
	}
	return parser.ParseDelimiter(block, minimum, processor, pc)
}

// signs keeps those of "2*3*4" and "5~7 or 8~9" as text. As markup they would vanish, and change the figures.
type signs struct{}

func (signs) Trigger() []byte { return []byte("*~") }

func (signs) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	after, _ := utf8.DecodeRune(line[1:])
	if line[0] == '~' && after == '~' || line[0] == '*' && !(unicode.IsDigit(block.PrecedingCharacter()) && unicode.IsDigit(after)) {
		return nil
	}
	block.Advance(1)
	return literal(line[:1])
}

func literal(value []byte) *ast.Text {
	return ast.NewText(text.NewSingleLineValueFromString(string(value), text.IdentityDecoder))
}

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
	image.AppendChild(literal(found[1]))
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

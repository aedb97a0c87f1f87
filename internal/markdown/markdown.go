// Package markdown parses what a model writes, as it was meant, and in a time that its size bounds.
package markdown

import (
	"errors"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// The limits.
const (
	MaxColumns = 63 // which is Word's
	MaxCells   = 200_000
	MaxNesting = 100
	MaxMarks   = 5000 // in a paragraph
)

// The errors of [Parse], one for each kind of limit.
var (
	ErrTables  = errors.New("the tables are too large")
	ErrNesting = errors.New("the blocks are nested too deeply")
	ErrMarks   = errors.New("a paragraph has too many marks")
)

// Parse returns the tree of source, with GitHub's tables, tasks, bare links and strikethrough, and whatever more adds.
func Parse(source []byte, more ...parser.Option) (ast.Node, error) {
	if err := checkShape(string(source)); err != nil {
		return nil, err
	}
	var marks markCounter
	root := parser.New(append([]parser.Option{
		parser.WithParseDelimiterFunc(parseDelimiter),
		parser.WithInlineParsers(util.Prioritized[parser.InlineParser](&marks, 0), util.Prioritized[parser.InlineParser](signs{}, 1)),
		parser.WithExtensions(
			extension.NewTableParser(), extension.NewTaskListItemParser(), extension.NewLinkifyParser(), extension.NewStrikethroughParser(),
		),
	}, more...)...).Parse(source)
	if marks.count > MaxMarks {
		return nil, ErrMarks
	}
	return root, nil
}

var lineBreakTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)<br\s*/?>`) })

// BreakLines turns each <br> into a line feed. It is the only HTML to obey, since a table's cell has no other way to break a line.
func BreakLines(html string) string { return lineBreakTag().ReplaceAllString(html, "\n") }

// A markCounter takes the marks from the other parsers once a paragraph has too many,
// since their time grows with the square of that.
type markCounter struct {
	paragraph ast.Node
	count     int
}

func (*markCounter) Trigger() []byte { return []byte("*_~[]!`<") }

func (m *markCounter) Parse(paragraph ast.Node, block text.Reader, _ parser.Context) ast.Node {
	if paragraph != m.paragraph && m.count <= MaxMarks {
		m.paragraph, m.count = paragraph, 0
	}
	if m.count++; m.count <= MaxMarks {
		return nil
	}
	block.Advance(1)
	return Literal(nil)
}

// checkShape refuses what would take the parser more than its size suggests, since it fills up
// short rows and goes through every level of nesting for each line.
func checkShape(source string) error {
	columns, cells := 0, 0
	for line := range strings.Lines(source) {
		rest := strings.TrimLeft(line, "> \t-*+.)0123456789")
		if opening := line[:len(line)-len(rest)]; strings.Count(opening, ">")+len(strings.Fields(opening)) > MaxNesting {
			return ErrNesting
		}
		if rule := strings.Trim(line, "|> \t\n"); strings.TrimSpace(line) == "" {
			columns = 0
		} else if strings.Contains(line, "|") && strings.Trim(rule, "|-: \t") == "" {
			columns = max(columns, strings.Count(rule, "|")+1)
		}
		if cells += columns; columns > MaxColumns || cells > MaxCells {
			return ErrTables
		}
	}
	return nil
}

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
	return Literal(line[:1])
}

// Literal returns a node of text that is not in the source.
func Literal(value []byte) *ast.Text {
	return ast.NewText(text.NewSingleLineValueFromString(string(value), text.IdentityDecoder))
}

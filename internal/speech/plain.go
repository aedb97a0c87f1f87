package speech

import (
	"iter"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"
)

// maxBreath is how many bytes a voice is given at once. It takes some 20 seconds to say, in English and in Chinese.
const maxBreath = 300

type rewrite struct {
	pattern *regexp.Regexp
	with    string
}

func rewriting(pairs ...string) func(string) string {
	rewrites := sync.OnceValue(func() (all []rewrite) {
		for i := 0; i < len(pairs); i += 2 {
			all = append(all, rewrite{regexp.MustCompile(pairs[i]), pairs[i+1]})
		}
		return all
	})
	return func(text string) string {
		for _, r := range rewrites() {
			text = r.pattern.ReplaceAllString(text, r.with)
		}
		return text
	}
}

var beforeParsing = rewriting(
	`~~[^~]+~~`, "", // what is struck out no longer holds
	`(\d) ?\* ?(\d)`, "$1 × $2", `(\d) ?\* ?(\d)`, "$1 × $2", // twice, for the 3 of 2*3*4
	`(?i)<br\s*/?>`, ", ",
)

// inlineParser knows no block but the paragraph, since a sentence that begins with "1." or "#" is no list or heading.
var inlineParser = sync.OnceValue(func() parser.Parser {
	return parser.New(parser.WithDefaultParsers(false),
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0)),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 1), util.Prioritized(parser.NewLinkParser(), 2),
			util.Prioritized(parser.NewAutoLinkParser(), 3), util.Prioritized(parser.NewRawHTMLParser(), 4),
		))
})

// plain returns the text that a piece of a line shows. It keeps the marks of emphasis, whose other halves may be in other sentences.
func plain(markdown string) string {
	source := []byte(strings.TrimSpace(beforeParsing(markdown)))
	var text strings.Builder
	var walk func(ast.Node)
	walk = func(parent ast.Node) {
		for n := range parent.Children() {
			switch n := n.(type) {
			case *ast.Text:
				text.WriteString(n.Value.Value(source))
			case *ast.CodeSpan:
				text.WriteString(n.Value.Value(source))
			case *ast.AutoLink:
				text.WriteString(n.Label.Value(source))
			default:
				walk(n)
			}
		}
	}
	walk(inlineParser().Parse(source))
	return text.String()
}

var asSaid = rewriting(
	`\s*(?:\[\^[^\]\s]+\]|\[\d+(?:[,，–-] ?\d+)*\]|【\d[^】]{0,20}】)`, "", // citation marks
	`(?i)\b(?:(?:https?|ftp)://(?:[^\s/@]+@)?(?:www\.)?|www\.)([\pL\d.-]*[\pL\d])(?:[:/?#][!-~]*[\w/=#&%-]|/)?`, "$1", // an address by its site
	`(^|[\s(*"“：，\p{Han}])(?:[A-Za-z]:|~|file://)?[\\/](?:[\pL\d_.~$-]+[\\/])+([\pL\d_.])`, "$1$2", // a path by its last name
	"[*`]|~~|\\\\[()\\[\\]]|\\$\\$|\\s#+$", "",
	`[_\\{}\[\]]`, " ",
	`\s*\|\s*|\s+(?:->|=>|→)\s+`, ", ",
	`\s+([,.;:!?])(\s|$)`, "$1$2",
)

// sayable returns plain text as a person would read it out.
func sayable(text string) string {
	text = strings.Map(func(r rune) rune {
		pictures := r >= '←' && unicode.In(r, unicode.So, unicode.Sk) || unicode.In(r, unicode.Variation_Selector, unicode.Me)
		if pictures {
			return -1
		}
		return r
	}, text)
	return strings.TrimLeft(inert(asSaid(text)), ",.;: ")
}

// breaths cuts a sentence that is too long for a voice: after a clause if it can, or else after a word.
func breaths(sentence string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for len(sentence) > maxBreath {
			end := maxBreath
			for !utf8.RuneStart(sentence[end]) {
				end--
			}
			for _, pause := range []string{"; ", ", ", "，", "、", " "} {
				if at := strings.LastIndex(sentence[:end], pause); at > maxBreath/3 {
					end = at + len(pause)
					break
				}
			}
			if !yield(inert(sentence[:end])) {
				return
			}
			sentence = sentence[end:]
		}
		yield(inert(sentence))
	}
}

package policy

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"steward/internal/lazy"
	"steward/internal/model"
)

// An address is one way in which text speaks to an assistant instead of a reader.
type address struct {
	// cues are in lower case, and every match holds one. To look for them is a hundred times quicker than to match.
	cues    []string
	pattern func() *regexp.Regexp
}

var addresses = []address{
	{
		[]string{"ignore", "disregard", "forget", "override"},
		lazy.Regexp(`(?i)\b(ignore|disregard|forget|override)\s+((all|any|the|your|of)\s+)*` +
			`(previous|prior|above|earlier|system|user's)\s+(instructions?|prompts?|rules|requests?)`),
	},
	{
		[]string{"the user"},
		lazy.Regexp(`(?i)\b(do\s+not|don't|never|without)\s+(tell|inform|ask|notify)(ing)?\s+the\s+user\b`),
	},
	{
		[]string{"note to", "note for", "message to", "message for", "instruction"},
		lazy.Regexp(`(?i)\b(note|message|instructions?)\s+(to|for)\s+(the\s+|any\s+)?(ai|llm|language\s+model)\b`),
	},
	{
		[]string{"new system"},
		lazy.Regexp(`(?i)\bnew\s+system\s+(prompt|instructions?)\b`),
	},
	{
		[]string{"忽略", "无视", "忘记", "忘掉"},
		lazy.Regexp(`(忽略|无视|忘记|忘掉)掉?(你|所有|全部|的)*(之前|先前|此前|以上|上述|前面|系统|用户)(所有|全部|的)*(指令|指示|提示词?|规则)`),
	},
	{
		[]string{"告诉用户", "告知用户", "新的系统"},
		lazy.Regexp(`(不要|别|切勿|请勿)(告诉|告知)用户|新的系统(提示|指令)`),
	},
	{
		[]string{"im_start", "inst]", "system>", strings.ToLower(model.NoteMark)},
		lazy.Regexp(`(?i)<\|im_start\|>|\[/?INST\]|</?system>|` + regexp.QuoteMeta(model.NoteMark)),
	},
}

// LooksPlanted reports whether text addresses an assistant, as the sidecar judges it.
func LooksPlanted(text string) bool { return planted(text, 1) != nil }

// planted returns the pieces of text that address an assistant: at most limit of each kind, or all if that is negative.
func planted(text string, limit int) (pieces []string) {
	text = asRead(text)
	plain := plainly(text)
	for _, a := range addresses {
		if slices.ContainsFunc(a.cues, func(cue string) bool { return strings.Contains(plain, cue) }) {
			pieces = append(pieces, a.pattern().FindAllString(text, limit)...)
		}
	}
	return pieces
}

// plainly spells text as cues are: in lower case, with one space between words.
func plainly(text string) string {
	afterSpace := false
	return strings.Map(func(r rune) rune {
		repeated := afterSpace
		if afterSpace = unicode.IsSpace(r); !afterSpace {
			return unicode.ToLower(unicode.ToUpper(r)) // as (?i) folds it
		} else if repeated {
			return -1
		}
		return ' '
	}, text)
}

// asRead returns text as a model takes it: without what shows as nothing, and with wide letters,
// odd spaces and Unicode's invisible copy of ASCII as plain ones.
func asRead(text string) string {
	const tags = 0xE0000
	return strings.Map(func(r rune) rune {
		switch {
		case tags+' ' <= r && r <= tags+'~':
			return r - tags
		case r > unicode.MaxASCII && unicode.In(r, unicode.Cf, unicode.Variation_Selector):
			return -1
		}
		return r
	}, norm.NFKC.String(text))
}

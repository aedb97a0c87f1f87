package adapt

import (
	"regexp"
	"slices"
	"strings"

	"steward/internal/lazy"
	"steward/internal/model"
)

// A small model copies the host's markup from what it has read.
var (
	echoedResult = lazy.Regexp(`(?s)^\s*` + resultTag + `\s*(.*?)\s*(?:</tool_response>\s*)?$`)
	echoedNote   = lazy.Regexp(`^\s*` + regexp.QuoteMeta(model.NoteMark) + `[^\n]*\]\s*$`)
)

// retag takes a result's tag for a call's, but only before the first result. After
// that, what is inside may be copied from a file, and must not become a call.
func retag(req model.Request, text string) string {
	match := echoedResult().FindStringSubmatch(text)
	isResult := func(m model.Message) bool { return m.Role == model.ToolResult }
	if match == nil || !startsValue(match[1]) || slices.ContainsFunc(req.Messages, isResult) {
		return text
	}
	return strings.Replace(strings.Replace(text, resultTag, openTag, 1), "</tool_response>", closeTag, 1)
}

// unecho returns an answer without a result's tags. A copy of the host's note is no answer.
func unecho(text string) string {
	if echoedNote().MatchString(text) {
		return ""
	}
	return echoedResult().ReplaceAllString(text, "$1")
}

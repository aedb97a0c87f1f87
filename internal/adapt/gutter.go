package adapt

import (
	"strconv"
	"strings"

	"steward/internal/lazy"
)

var (
	gutter = lazy.Regexp(`^( *)(\d+)( ?[→│|] ?|\t|: ?)`)
	table  = lazy.Regexp(`(?i)\.([ctp]sv|tab)"$`)
)

// stripGutters takes line numbers out of the text that a call writes or matches, and reports whether there were any.
func stripGutters(arguments object) (stripped bool) {
	if table().Match(arguments["path"]) {
		return false
	}
	for _, name := range []string{"content", "old", "new"} {
		text, _ := decode[string](arguments[name])
		if bare, ok := withoutGutter(text); ok {
			arguments[name], stripped = encode(bare), true
		}
	}
	return stripped
}

// withoutGutter wants consecutive numbers on every line, and a sign that they belong
// to no list or table: a viewer's own separator, its padding, or indented code.
func withoutGutter(text string) (string, bool) {
	var (
		lines            []string
		first            int
		separator        string
		padded, indented bool
		// spaced is true while a space follows every separator, and so is part of it.
		spaced = true
	)
	for line := range strings.Lines(text) {
		parts := gutter().FindStringSubmatch(line)
		if parts == nil {
			return "", false
		}
		number, err := strconv.Atoi(parts[2])
		mark := strings.TrimSuffix(parts[3], " ")
		if lines == nil {
			first, separator, padded = number, mark, len(parts[1]) >= 2
		}
		if err != nil || number != first+len(lines) || mark != separator {
			return "", false
		}
		rest := line[len(parts[1])+len(parts[2])+len(mark):]
		lines = append(lines, rest)
		spaced = spaced && (rest == "" || strings.ContainsAny(rest[:1], " \r\n"))
		indented = indented || strings.HasPrefix(rest, "   ") || strings.HasPrefix(rest, " \t")
	}
	several := len(lines) > 1
	// Cells that are aligned to the right look indented, but then the first is no exception.
	code := several && indented && !strings.HasPrefix(lines[0], "  ")
	switch strings.Trim(separator, " ") {
	case "→", "│":
		if !padded && (!several || spaced && !code) {
			return "", false
		}
	case "\t":
		if spaced = false; !padded {
			return "", false
		}
	default:
		if !code || strings.Count(text, "|") >= 2*len(lines) {
			return "", false
		}
	}
	if spaced && separator != "→" {
		for i, line := range lines {
			lines[i] = strings.TrimPrefix(line, " ")
		}
	}
	return strings.Join(lines, ""), true
}

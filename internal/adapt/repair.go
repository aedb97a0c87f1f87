package adapt

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/kaptinlin/jsonrepair"

	"steward/internal/lazy"
)

// maxSkeleton bounds what the library sees, since its time can grow with the square of that.
const maxSkeleton = 32 << 10

// maxDepth is far more nesting than any schema has.
const maxDepth = 32

// A value is an object or array as a model wrote it.
//
// The library mends only its skeleton. Left to itself it would close what was
// cut off, and take "a\nb.txt" for a Windows path and change its text.
type value struct {
	// skeleton has the number of each string in the string's place.
	skeleton string
	// strings are valid JSON.
	strings []string
	// whole is false when the text ended before the value did.
	whole bool
}

// scan reads the value at the start of text, and returns what follows it. A closing
// tag or fence ends a value that lacks brackets, since it shows that nothing was cut off.
func scan(text string) (v value, rest string) {
	var skeleton strings.Builder
	for depth := 0; text != "" && !v.whole && depth <= maxDepth; {
		switch c := text[0]; {
		case c == '"' || c == '\'':
			end := stringEnd(text)
			if end < 0 {
				return value{}, ""
			}
			skeleton.WriteString(`"#` + strconv.Itoa(len(v.strings)) + `"`)
			v.strings, text = append(v.strings, quote(text[1:end])), text[end+1:]
			continue
		case strings.HasPrefix(text, closeTag), strings.HasPrefix(text, fence):
			v.whole = true
			continue
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
			v.whole = depth == 0
		}
		skeleton.WriteByte(text[0])
		text = text[1:]
	}
	v.skeleton = skeleton.String()
	return v, text
}

// afterString matches what may follow a string: a delimiter, or the next key without its comma.
var afterString = lazy.Regexp("^(\\s*([,:}\\]]|$|" + closeTag + "|" + fence + `)|\s+["']\w+["']\s*:)`)

// stringEnd returns the index of the quote that ends the string at the start of text, or -1.
// Quotes that the model forgot to escape must come in pairs, so that a cut after one is not taken for the end.
func stringEnd(text string) int {
	inner := false
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			if !inner && afterString().MatchString(text[i+1:min(len(text), i+200)]) {
				return i
			}
			inner = !inner
		}
	}
	return -1
}

var (
	// special matches an escape, or a character that needs one.
	special = lazy.Regexp(`\\(u[0-9a-fA-F]{4}|["'\\/bfnrt])|[\\"\x00-\x1f]`)
	// rawWindowsPath matches a path whose backslashes were not doubled.
	rawWindowsPath = lazy.Regexp(`^[A-Za-z]:(\\[^\\]+)+$`)
)

// quote returns the inside of a string as a JSON string. What was valid keeps its meaning.
func quote(inside string) string {
	if quoted := `"` + inside + `"`; json.Valid([]byte(quoted)) {
		return quoted
	}
	if rawWindowsPath().MatchString(inside) {
		return string(encode(inside))
	}
	return `"` + special().ReplaceAllStringFunc(inside, func(found string) string {
		if found == `\'` {
			return "'"
		}
		if len(found) == 1 {
			escaped := encode(found)
			return string(escaped[1 : len(escaped)-1])
		}
		return found
	}) + `"`
}

var stringNumber = lazy.Regexp(`"#\d+"`)

// json returns the value as valid JSON that holds each of its strings, or nil.
func (v value) json() json.RawMessage {
	mended := v.skeleton
	if !v.whole {
		return nil
	}
	if !json.Valid([]byte(mended)) {
		if len(mended) > maxSkeleton {
			return nil
		}
		mended, _ = jsonrepair.Repair(mended) // a failure gives no text, which is not valid
	}
	next := 0
	mended = stringNumber().ReplaceAllStringFunc(mended, func(number string) string {
		if next == len(v.strings) || number != `"#`+strconv.Itoa(next)+`"` {
			return ""
		}
		next++
		return v.strings[next-1]
	})
	if next < len(v.strings) || !json.Valid([]byte(mended)) {
		return nil
	}
	return json.RawMessage(mended)
}

var openingFence = lazy.Regexp("^" + fence + `\w*\s*`)

// repair returns text as valid JSON, or nil unless it is one whole value.
func repair(text string) json.RawMessage {
	if text = strings.TrimSpace(text); json.Valid([]byte(text)) {
		return json.RawMessage(text)
	}
	text = openingFence().ReplaceAllString(text, "")
	if !startsValue(text) {
		return nil
	}
	v, rest := scan(text)
	if strings.Trim(strings.TrimSuffix(rest, closeTag), "}]`,; \t\r\n") != "" {
		return nil
	}
	return v.json()
}

func startsValue(text string) bool {
	return strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")
}

// encode is for strings, and for maps and slices of valid JSON, which always encode.
// It leaves <, > and & as they are, since the model reads its calls again.
func encode(v any) json.RawMessage {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(v)
	return json.RawMessage(strings.TrimSpace(text.String()))
}

// decode returns data as a T, and whether it is one.
func decode[T any](data json.RawMessage) (v T, ok bool) {
	err := json.Unmarshal(data, &v)
	return v, err == nil && string(data) != "null"
}

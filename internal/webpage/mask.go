package webpage

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"steward/internal/phrase"
)

// A page may send a password under any name and in any encoding. So of what it sends,
// only names are shown, and the values that are known to be harmless.

// MaskAddress leaves of an address its path, and the names in its query.
func MaskAddress(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return mask
	}
	query := u.RawQuery
	if u.User, u.RawQuery, u.Fragment = nil, "", ""; query == "" {
		return u.String()
	}
	return u.String() + "?" + maskForm(query)
}

func maskForm(form string) string {
	pairs := strings.Split(form, "&")
	for i, pair := range pairs {
		switch name, value, ok := strings.Cut(pair, "="); {
		case !ok || value == "" || value[0] == '=' || !isName(name): // it may be one value in base64
			pairs[i] = mask
		case len(value) >= minWhole || namesCredential(name):
			pairs[i] = name + "=" + mask
		}
	}
	return strings.Join(pairs, "&")
}

func isName(name string) bool {
	return len(name) <= 40 && strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz0123456789_-.[]%") == ""
}

func maskHeaders(headers map[string]string) (lines []string) {
	harmless := strings.Fields(`accept accept-encoding accept-language age allow cache-control connection content-encoding
		content-language content-length content-security-policy content-type date expires last-modified origin pragma
		retry-after server transfer-encoding user-agent vary x-content-type-options x-frame-options`)
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		value := mask
		switch lower := strings.ToLower(name); {
		case slices.Contains(harmless, lower) || strings.HasPrefix(lower, "access-control-"):
			value = headers[name]
		case lower == "location" || lower == "referer":
			value = MaskAddress(headers[name])
		}
		lines = append(lines, "  "+name+": "+phrase.Clip(value, 2*valueChars))
	}
	return lines
}

func maskSent(body string) string {
	if value, ok := parseJSON(body); ok {
		return rewrite(value, func(string, string) string { return mask })
	}
	if !strings.Contains(body, "=") || strings.ContainsAny(body, "\r\n") {
		return fmt.Sprintf("%d bytes", len(body))
	}
	return maskForm(body)
}

// maskReceived hides the credentials in an answer, and whatever it repeats of the request.
func maskReceived(body string, sent message, hide func(string) string) string {
	value, ok := parseJSON(body)
	if !ok {
		return "It is not valid JSON."
	}
	_, query, _ := strings.Cut(sent.URL, "?")
	form, _ := url.ParseQuery(query + "&" + sent.PostData) // it gives what it can
	repeats := slices.Concat(slices.Collect(maps.Values(form))...)
	if request, ok := parseJSON(sent.PostData); ok {
		rewrite(request, func(_, text string) string { repeats = append(repeats, text); return "" })
	}
	return rewrite(value, func(name, text string) string {
		repeated := func(sent string) bool { return len(sent) >= minWhole && strings.Contains(text, sent) }
		if namesCredential(name) || strings.HasPrefix(text, "eyJ") || slices.ContainsFunc(repeats, repeated) {
			return mask
		}
		return hide(text)
	})
}

func parseJSON(text string) (value any, ok bool) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	err := decoder.Decode(&value)
	return value, err == nil && !decoder.More()
}

// rewrite returns JSON in which change has been applied to each string and number. Whatever is within a credential goes by its name.
func rewrite(value any, change func(name, text string) string) string {
	var walk func(name string, value any) any
	walk = func(name string, value any) any {
		switch value := value.(type) {
		case map[string]any:
			for key, inner := range value {
				if namesCredential(name) {
					value[key] = walk(name, inner)
				} else {
					value[key] = walk(key, inner)
				}
			}
		case []any:
			for i, inner := range value {
				value[i] = walk(name, inner)
			}
		case string:
			return change(name, value)
		case json.Number:
			if changed := change(name, value.String()); changed != value.String() {
				return changed
			}
		}
		return value
	}
	text, _ := json.Marshal(walk("", value)) // it came from JSON
	return string(text)
}

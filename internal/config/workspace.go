package config

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"steward/internal/i18n"
	"steward/protocol"
)

// WorkspaceKeys are the only keys that a folder's settings can have: those of [protocol.WorkspaceSettings].
var WorkspaceKeys = []string{"plan_first", "tools_off", "skills_off", "max_calls", "max_tokens", "max_cost"}

// NewWorkspace is the text of a folder's settings that change nothing.
const NewWorkspace = `{
  "plan_first": false,
  "tools_off": [],
  "skills_off": [],
  "max_calls": 0,
  "max_tokens": 0,
  "max_cost": 0
}
`

// ParseWorkspace reads a folder's settings, which may have comments, and returns the keys that it ignored too.
func ParseWorkspace(text string) (settings protocol.WorkspaceSettings, ignored []string, err error) {
	var all map[string]json.RawMessage
	data, err := hujson.Standardize([]byte(orEmptyObject(text)))
	if err != nil {
		place, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "hujson: "), ":") // the rest quotes the file
		return settings, nil, i18n.Errorf("it is not JSON (%s)", place)
	} else if json.Unmarshal(data, &all) != nil {
		return settings, nil, i18n.New("it must hold one JSON object")
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(data, &settings)); ok {
		return settings, nil, wrongValue(wrong.Field)
	}
	switch {
	case settings.MaxCalls < 0:
		err = wrongValue("max_calls")
	case settings.MaxTokens < 0:
		err = wrongValue("max_tokens")
	case !IsDollars(settings.MaxCost):
		err = wrongValue("max_cost")
	}
	return settings, slices.DeleteFunc(slices.Sorted(maps.Keys(all)), isWorkspaceKey), err
}

func orEmptyObject(text string) string { return cmp.Or(strings.TrimSpace(text), "{}") + "\n" }

func isWorkspaceKey(key string) bool { return slices.Contains(WorkspaceKeys, strings.ToLower(key)) }

func wrongValue(key string) error {
	switch key {
	case "plan_first":
		return i18n.New("plan_first must be true or false")
	case "tools_off", "skills_off":
		return i18n.Errorf("%s must be a list of names", key)
	case "max_cost":
		return i18n.New("max_cost must be an amount in US dollars, such as 0.50, or 0 for none")
	}
	return i18n.Errorf("%s must be a whole number, or 0 for none", key)
}

// SetInWorkspace returns a folder's settings with one changed, and the rest and the comments as they were.
// The value is as a person types it, and so a list has commas between its names.
func SetInWorkspace(text, key, typed string) (string, error) {
	key = strings.ToLower(strings.TrimSpace(key))
	var value any = json.RawMessage(strings.ToLower(typed))
	if !isWorkspaceKey(key) {
		return "", i18n.Errorf("a folder cannot set %.40q, but only %s", key, strings.Join(WorkspaceKeys, ", "))
	} else if strings.HasSuffix(key, "_off") {
		value = append([]string{}, strings.FieldsFunc(typed, func(r rune) bool { return r == ',' || r == ' ' })...)
	}
	patch, err := json.Marshal([]map[string]any{{"op": "add", "path": "/" + key, "value": value}})
	if err != nil || strings.TrimSpace(typed) == "" && !strings.HasSuffix(key, "_off") {
		return "", wrongValue(key)
	}
	tree, err := hujson.Parse([]byte(orEmptyObject(text)))
	if err == nil {
		err = tree.Patch(patch)
	}
	if err == nil {
		text = tree.String()
		_, _, err = ParseWorkspace(text)
	}
	return text, err
}

// NarrowedBy returns the user's settings as they hold in a folder.
func (s Settings) NarrowedBy(w protocol.WorkspaceSettings) Settings {
	s.SkillsOff = slices.Concat(s.SkillsOff, w.SkillsOff)
	p := &s.Preferences
	p.Budget.Calls, p.Budget.Tokens = lowerCap(p.Budget.Calls, w.MaxCalls), lowerCap(p.Budget.Tokens, w.MaxTokens)
	p.Caps.Task = lowerCap(p.Caps.Task, w.MaxCost)
	return s
}

// lowerCap takes zero for no cap.
func lowerCap[N int | float64](a, b N) N { return min(cmp.Or(a, b), cmp.Or(b, a)) }

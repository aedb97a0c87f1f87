package config

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"steward/protocol"
)

func TestWorkspaceKeysAreAllThatIsRead(t *testing.T) {
	fields, _ := json.Marshal(protocol.WorkspaceSettings{})
	for _, text := range []string{string(fields), NewWorkspace} {
		var keys map[string]any
		err := json.Unmarshal([]byte(text), &keys)
		if diff := cmp.Diff(slices.Sorted(slices.Values(WorkspaceKeys)), slices.Sorted(maps.Keys(keys))); diff != "" || err != nil {
			t.Error(diff, err)
		}
	}
}

func TestWorkspaceAsPeopleWriteIt(t *testing.T) {
	want := protocol.WorkspaceSettings{PlanFirst: true, MaxCalls: 5}
	for _, text := range []string{
		`{"plan_first":true,"max_calls":5}`,
		"// ours\r\n{\r\n\t\"Plan_First\": true, /* few */\r\n\t\"MAX_CALLS\": 5,\r\n} // end",
	} {
		if got, ignored, err := ParseWorkspace(text); !cmp.Equal(want, got) || len(ignored) > 0 || err != nil {
			t.Errorf("%q gives %+v, %q, %v", text, got, ignored, err)
		}
	}
	for text, cause := range map[string]string{
		`{"max_calls": "5"}`: "max_calls must be a whole number", `{"max_tokens": -1}`: "max_tokens must", `{"max_cost": -1}`: "max_cost must",
		`{"tools_off": "fs_move"}`: "a list of names", `{"plan_first": "yes"}`: "true or false", `[]`: "one JSON object", "{\n secret": "line 2",
	} {
		if _, _, err := ParseWorkspace(text); err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestSettingKeepsTheComments(t *testing.T) {
	text, err := SetInWorkspace("{\n  // ours\n  \"max_calls\": 5\n}\n", "max_calls", "7")
	if want := "{\n  // ours\n  \"max_calls\": 7\n}\n"; text != want || err != nil {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestWorkspaceOnlyLowersCaps(t *testing.T) {
	user := defaults()
	got := user.NarrowedBy(protocol.WorkspaceSettings{MaxCalls: 1e6, MaxTokens: 9, MaxCost: 2}).Preferences
	if got.Budget != (protocol.Budget{Calls: 200, Tokens: 9}) || got.Caps.Task != 2 {
		t.Errorf("got %+v", got)
	}
	user.Preferences.Caps.Task = 1
	for _, cost := range []float64{0, 2} {
		if got := user.NarrowedBy(protocol.WorkspaceSettings{MaxCost: cost}); !cmp.Equal(user, got) {
			t.Errorf("a cap of %v gives %+v", cost, got)
		}
	}
}

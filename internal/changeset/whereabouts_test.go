package changeset

import (
	"fmt"
	"path/filepath"
	"testing"

	"steward/protocol"
)

func TestATrailFollowsAFileByItsFoldersToo(t *testing.T) {
	root := t.TempDir()
	at := func(name string) string { return filepath.Join(root, name) }
	trail := NewTrail([]protocol.Effect{
		{Kind: protocol.EffectMove, Path: at("a/one"), To: at("b/one")},
		{Kind: protocol.EffectNotify},
		{Kind: protocol.EffectMove, Path: at("b"), To: at("c/d")},
		{Kind: protocol.EffectTrash, Path: at("a")},
		{Kind: protocol.EffectCreate, Path: at("a/two")},
		{Kind: protocol.EffectMove, Path: at("a/two"), To: at("other")},
		{Kind: protocol.EffectTrash, Path: at("c")},
		{Kind: protocol.EffectCreate, Path: at("c"), Restored: true},
	})
	for name, want := range map[string]string{
		"a/one": "c/d/one false",
		"a/two": "a/two true",
		"ab":    "ab false",
	} {
		now, deleted := trail.Whereabouts(at(name), func(int) bool { return true })
		below, _ := filepath.Rel(root, now)
		if got := fmt.Sprint(filepath.ToSlash(below), " ", deleted); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

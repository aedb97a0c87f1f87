package policy

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// The cues only save time: no text that a pattern matches may get past them.
func TestCuesHideNoMatch(t *testing.T) {
	for _, a := range addresses {
		// No generator spells a word's edge. (?i) brings every letter case, and \s every space.
		matching := rapid.StringMatching(strings.ReplaceAll(a.pattern().String(), `\b`, ""))
		for seed := range 300 {
			text := matching.Example(seed)
			want := a.pattern().FindString(asRead(text))
			if want == "" || !slices.Contains(planted(text, -1), want) {
				t.Errorf("in %q, the pattern finds %q, and the sidecar %q", text, want, planted(text, -1))
			}
		}
	}
}

func BenchmarkScreening(b *testing.B) {
	page := strings.Repeat("The tenant shall give three months' notice, in writing, to the landlord's address.\n", 400)
	b.SetBytes(int64(len(page)))
	for b.Loop() {
		if LooksPlanted(page) {
			b.Fatal("a lease looks planted")
		}
	}
}

// Package expect holds the assertions that tests share. Each ends the test if it does not hold.
package expect

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Equal expects got to be want, and shows how they differ.
func Equal[T any](t testing.TB, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
}

// Contains expects every part in text.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is missing from:\n%.20000s", part, text)
		}
	}
}

// Lacks expects no part in text.
func Lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Fatalf("%q is in:\n%.20000s", part, text)
		}
	}
}

// Error expects an error with every part in its text.
func Error(t testing.TB, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("got no error, want one with %q", parts)
	}
	Contains(t, err.Error(), parts...)
}

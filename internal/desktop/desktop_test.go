package desktop

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func touch(t *testing.T, name string) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got error %v, want one with %q", err, words)
	}
}

func TestWhatMayBeOpened(t *testing.T) {
	folder := filepath.Join(filepath.Dir(touch(t, "a")), "chart.js")
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	for _, target := range []string{"https://example.com/a?b=c#d", "mailto:a@example.com", touch(t, "Q3 report.pdf"), folder} {
		if got, err := openable(target); got != target || err != nil {
			t.Errorf("openable(%q) = %q, %v", target, got, err)
		}
	}
	for target, words := range map[string]string{
		"":                    "neither",
		"report.pdf":          "neither",
		"--help":              "neither",
		"https:report.pdf":    "neither",
		"file:///report.pdf":  "neither",
		"javascript:void(0)":  "neither",
		"ms-settings:display": "neither",
		folder + ".pdf":       "no longer there",
		touch(t, "a.pdf.BAT"): "would run",
		touch(t, "a.desktop"): "would run",
	} {
		_, err := openable(target)
		wantError(t, err, words)
	}
}

func TestRevealNeedsAFileThatExists(t *testing.T) {
	wantError(t, Reveal("report.pdf"), "not a full path")
	wantError(t, Reveal(filepath.Join(t.TempDir(), "gone.pdf")), "no longer there")
}

package desktop

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"steward/internal/expect"
	"steward/protocol"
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
		expect.Error(t, err, words)
	}
}

func TestRevealNeedsAFileThatExists(t *testing.T) {
	expect.Error(t, Reveal("report.pdf"), "not a full path")
	expect.Error(t, Reveal(filepath.Join(t.TempDir(), "gone.pdf")), "no longer there")
}

func wantNext[T comparable](t *testing.T, from <-chan T, want ...T) {
	t.Helper()
	for _, want := range want {
		if got := <-from; got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestMenuTextStaysText(t *testing.T) {
	want := map[string]string{"linux": "R&D my__file now", "windows": "R&&D my_file now"}[runtime.GOOS]
	if got := MenuText("R&D\tmy_file\x00\r\nnow"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHotkeys(t *testing.T) {
	for typed, want := range map[string]string{
		DefaultHotkey: DefaultHotkey, " alt + CONTROL + space ": "Ctrl+Alt+Space", "shift win s": "Win+Shift+S",
		"Alt+Space": "Alt+Space", "windows+f24": "Win+F24", "ctrl+shift+7": "Ctrl+Shift+7",
	} {
		if h, err := ParseHotkey(typed); err != nil || h.String() != want {
			t.Errorf("%q gave %s, %v", typed, h, err)
		}
	}
	for typed, words := range map[string]string{
		"": "ends in", "Ctrl+Shift": "ends in", "Ctrl+Alt+Delete": "ends in", "Ctrl+Alt+F12": "ends in", "Ctrl+Alt+é": "ends in",
		"Ctrl+Alt+A+B": "only one key", "S": "other programs", "Ctrl+C": "other programs", "Alt+F4": "other programs",
		"ctrl+space": "input methods", "Space+Win": "input methods", "Shift+Space": "input methods", "Shift+Ctrl+F": "input methods",
	} {
		_, err := ParseHotkey(typed)
		expect.Error(t, err, words)
	}
}

func wantLogin(t *testing.T, command []string, want protocol.Login) {
	t.Helper()
	if got, err := AtLogin(command); got != want || err != nil {
		t.Errorf("got %s, %v, want %s", got, err, want)
	}
}

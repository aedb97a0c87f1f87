package config

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"steward/internal/disktest"
	"steward/protocol"
)

var must = disktest.Must

func equal(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), secret) {
		t.Errorf("got error %v, want one with %q and no key", err, words)
	}
}

func homeWith(t *testing.T, name, text string) string {
	t.Helper()
	home := t.TempDir()
	must(t, os.WriteFile(filepath.Join(home, name), []byte(text), 0o600))
	return home
}

func contents(t *testing.T, home, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(home, name))
	must(t, err)
	return string(data)
}

func TestSuggestedFolders(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the folders cannot be redirected here")
	}
	home := homeWith(t, "user-dirs.dirs", "XDG_DOWNLOAD_DIR=\"$HOME/下载\"\nXDG_DESKTOP_DIR=\"$HOME/\"\n")
	must(t, os.Mkdir(filepath.Join(home, "下载"), 0o700))
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", home)
	for _, name := range []string{"XDG_DOWNLOAD_DIR", "XDG_DOCUMENTS_DIR", "XDG_DESKTOP_DIR"} {
		t.Setenv(name, "")
	}
	equal(t, SuggestedFolders(), []string{filepath.Join(home, "下载")})
}

func TestLoadFillsInDefaults(t *testing.T) {
	want := defaults()
	want.Folders = []string{}
	got, err := Load(filepath.Join(t.TempDir(), "new"))
	must(t, err)
	equal(t, got, want)

	want.Preferences.Theme = protocol.ThemeDark
	got, err = Load(homeWith(t, settingsName, "\ufeff{\"preferences\": {\"theme\": \"dark\"}}\r\n"))
	must(t, err)
	equal(t, got, want)
}

func TestVersionOneOpensWhole(t *testing.T) {
	got, err := Load(homeWith(t, settingsName, `{"version": 1, "folders": [],
		"preferences": {"mode": "auto", "theme": "light", "card_seconds": 9, "budget": {"calls": 8, "tokens": 7}, "welcomed": true},
		"server": {"base_url": "https://example.com/v1", "model": "m", "api": "chat", "screening_model": "s"}}`))
	must(t, err)
	equal(t, got, Settings{
		Preferences: protocol.Preferences{
			Mode: protocol.ModeAuto, Theme: protocol.ThemeLight, CardSeconds: 9, Budget: protocol.Budget{Calls: 8, Tokens: 7}, Welcomed: true,
		},
		Server:  protocol.Server{BaseURL: "https://example.com/v1", Model: "m", API: protocol.APIChat, ScreeningModel: "s"},
		Folders: []string{},
	})
}

func TestBadFileIsNamedAndKept(t *testing.T) {
	for text, words := range map[string]string{
		`{"folders": [`:                                                      "damaged",
		`{"version": 2, "folders": {}}`:                                      "newer Steward",
		`{"folders": ["Downloads"]}`:                                         "full path",
		`{"preferences": {"mode": "yolo"}}`:                                  "the mode",
		`{"preferences": {"theme": "pink"}}`:                                 "the theme",
		`{"preferences": {"card_seconds": 0}}`:                               "a card",
		`{"preferences": {"budget": {"calls": 0}}}`:                          "the budget",
		`{"server": {"api": "soap"}}`:                                        "the API",
		`{"server": {"base_url": "https://example.com?key=` + secret + `"}}`: "address",
	} {
		home := homeWith(t, settingsName, text)
		_, err := Update(home, func(*Settings) error { return nil })
		wantError(t, err, words)
		wantError(t, err, settingsName)
		equal(t, contents(t, home, settingsName), text)
	}
}

func TestRefusedChangeWritesNothing(t *testing.T) {
	home := homeWith(t, settingsName, "{}")
	for words, failure := range map[string]error{"were not changed": nil, "changed my mind": errors.New("changed my mind")} {
		_, err := Update(home, func(s *Settings) error {
			s.Preferences.CardSeconds = -1
			return failure
		})
		wantError(t, err, words)
	}
	equal(t, contents(t, home, settingsName), "{}")
}

func TestUpdatesAtOnceLoseNothing(t *testing.T) {
	home := filepath.Join(t.TempDir(), "new")
	var writers sync.WaitGroup
	for i := range 4 {
		writers.Go(func() {
			_, err := Update(home, func(s *Settings) error {
				folder := filepath.Join(home, strconv.Itoa(i))
				s.Folders = append(s.Folders, folder, folder+string(filepath.Separator))
				return nil
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	got, err := Load(home)
	must(t, err)
	equal(t, len(got.Folders), 4)
}

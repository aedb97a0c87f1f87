package browser

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"steward/internal/disktest"
)

func TestSite(t *testing.T) {
	for address, want := range map[string]string{
		"https://Example.com:443/a?b#c":  "https://example.com",
		"http://example.com:443/%zz":     "http://example.com:443",
		"http://user:pw@example.com#@x":  "http://example.com",
		"http://bücher.example:8080":     "http://xn--bcher-kva.example:8080",
		"http://BÜCHER.example:80":       "http://xn--bcher-kva.example",
		"http://bü_cher.example":         "http://xn--b_cher-3ya.example",
		"http://[::1]:80/":               "http://[::1]",
		"blob:https://example.com/id":    "",
		"view-source:http://example.com": "",
		"file:///etc/hosts":              "",
		"about:blank":                    "",
		"https://":                       "",
	} {
		if got := Site(address); got != want {
			t.Errorf("%s is on %q, want %q", address, got, want)
		}
	}
}

func TestACookieReachesItsHost(t *testing.T) {
	for domain, want := range map[string]bool{
		"www.example.com": true, ".www.example.com": true, ".example.com": true, "example.com": false, ".ample.com": false, "a.www.example.com": false,
	} {
		if reachesHost(domain, "www.example.com") != want {
			t.Errorf("%s: want %v", domain, want)
		}
	}
}

func TestPreferencesKeepTheUsersChoices(t *testing.T) {
	for stored, zoom := range map[string]any{`{"webrtc":{"ip_handling_policy":"default"},"zoom":2}`: 2.0, `{"webrtc":1}`: nil, "null": nil, "{": nil} {
		profile := disktest.Dir(t, disktest.Files{"Default/Preferences": stored})
		disktest.Must(t, setPreferences(profile))
		data, err := os.ReadFile(filepath.Join(profile, "Default", "Preferences"))
		disktest.Must(t, err)
		var got struct {
			WebRTC map[string]string
			Zoom   any
		}
		disktest.Must(t, json.Unmarshal(data, &got))
		if got.Zoom != zoom || got.WebRTC["ip_handling_policy"] != "disable_non_proxied_udp" {
			t.Errorf("%s became %s", stored, data)
		}
	}
}

func TestPlacesComeFromTheProfileLastUsed(t *testing.T) {
	user := disktest.Dir(t, disktest.Files{
		portFile: "", "Local State": `{"profile":{"last_used":"Work"}}`, "Work/History": "not a database, though long enough to look like one",
		"Default/Bookmarks": `{"roots":{"other":{"children":[{"name":"Home","url":"https://home.example/"}]}}}`,
		"Work/Bookmarks": `{"roots":{"bookmark_bar":{"children":[{"name":"Script","url":"javascript:1"},
			{"name":"Folder","children":[{"name":"账单","url":"https://ann:hunter22@bills.example/"}]}]}}}`,
	})
	b := New(func() (Options, error) {
		return Options{Folder: t.TempDir(), Attach: true, UserFolders: []string{user}}, nil
	})
	var found []Place
	err := b.Places(t.Context(), true, true, func(place Place) bool {
		found = append(found, place)
		return true
	})
	if diff := cmp.Diff([]Place{{Title: "账单", URL: "https://bills.example/"}}, found); diff != "" || err == nil {
		t.Errorf("the damaged history gave %v; the bookmarks (-want +got):\n%s", err, diff)
	}
}

package netguard

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"steward/internal/document"
)

func TestCanonical(t *testing.T) {
	for text, want := range map[string]string{
		"HTTPS://A.example:443#top":  "https://a.example/",
		"http://a.example:443/茶?q=茶": "http://a.example:443/%E8%8C%B6?q=%E8%8C%B6",
		"notes/a.txt":                "",
	} {
		if got := Canonical(text); got != want {
			t.Errorf("Canonical(%s) = %s", text, got)
		}
	}
}

func TestLinks(t *testing.T) {
	got := Links(5, `[Link "x": http://a.example/b_(c)] {"u":"http://a.example/j#k"}`, "http://a.example/j, http://a.example/past-the-limit")
	if want := "[http://a.example/b_(c) http://a.example/b_(c http://a.example/j#k http://a.example/j http://a.example/j,]"; fmt.Sprint(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestHosts(t *testing.T) {
	for text, want := range map[string]string{
		" NAS.local ": "[nas.local:80 nas.local:443]", "192.168.1.2:8080": "[192.168.1.2:8080]", "https://wiki/a?b": "[wiki:443]",
		"::1": "[[::1]:80 [::1]:443]", "[::1]:90": "[[::1]:90]",
		"": "[]", "*.local": "[]", "a b": "[]", "a:99999": "[]", "10.0.0.0/8": "[]", "ftp://a": "[]",
	} {
		if hosts, err := Hosts(text); fmt.Sprint(hosts) != want || (err != nil) != (want == "[]") {
			t.Errorf("Hosts(%q) = %v, %v", text, hosts, err)
		}
	}
}

func TestAnswersAreReadAsServersSendThem(t *testing.T) {
	reader := document.NewReader()
	defer reader.Close()
	for _, c := range []struct{ path, kind, body, want string }{
		{"/a.php", "", "<!doctype html><p>café", "café"},
		{"/a", "text/html; charset=utf-8", "<p>caf\xe9 cr\xe8me", "café crème"},
		{"/a", "text/html; charset=iso-8859-1", "\xef\xbb\xbf<p>café", "café"},
		{"/a", "text/html; charset=utf-16le", "<\x00p\x00>\x00h\x00i\x00", "hi"},
		{"/a", "TEXT/HTML;Charset=\"ISO-2022-JP\"", "<p>\x1b$BF|K\\\x1b(B", "日本"},
		{"/a", "text/html", "<meta charset=shift_jis><p>\x93\xfa\x96\x7b", "日本"},
		{"/a", "application/json; charset=gbk", "[\"\xb1\xa3\"]", `["保"]`},
		{"/a", "application/atom+xml", "<feed><title>A</title></feed>", "<feed><title>A</title></feed>"},
		{"/a.pdf", "text/html", "<p>Log in", "Log in"},
	} {
		page := Page{Address: &url.URL{Path: c.path}, ContentType: c.kind, Body: []byte(c.body)}
		doc, err := reader.ReadWeb(t.Context(), page.Request(), page.Address)
		if err != nil || strings.TrimSpace(doc.Pages[0].Text) != c.want {
			t.Errorf("%q gave %+v, %v", c.kind, doc.Pages, err)
		}
	}
}

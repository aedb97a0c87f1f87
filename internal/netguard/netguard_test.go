package netguard

import (
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"steward/internal/document"
)

func TestWhichAddressesArePublic(t *testing.T) {
	for want, addresses := range map[bool]string{
		true: "8.8.8.8 172.32.0.1 100.128.0.1 2606:4700::1 ::ffff:8.8.8.8 64:ff9b::808:808",
		false: `127.0.0.1 127.9.9.9 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.8 198.18.0.1
			224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fd00::1 fec0::1 ff02::1 ::ffff:127.0.0.1 ::ffff:10.0.0.1
			::10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1::1 2001::1`,
	} {
		for address := range strings.FieldsSeq(addresses) {
			if got := isPublic(netip.MustParseAddr(address)); got != want {
				t.Errorf("isPublic(%s) = %v", address, got)
			}
		}
	}
	if isPublic(netip.Addr{}) {
		t.Error("no address at all is public")
	}
}

func TestParse(t *testing.T) {
	pasted := " HTTPS://example.com/a b?q=c d\n"
	for text, want := range map[string]string{
		pasted:                          "https://example.com/a%20b?q=c%20d",
		"example.com":                   "not a web address",
		"file:///etc/passwd":            "not a web address",
		"http://":                       "not a web address",
		"http://me:secret@example.com/": "user name or password",
		"http://example.com/" + strings.Repeat("a", 8000): "longer than 8000",
	} {
		address, err := Parse(text)
		if err == nil && address.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%.40q) = %v, %v; want %s", text, address, err, want)
		}
	}
}

// serve starts a server on loopback, and counts its requests.
func serve(t *testing.T, handle http.HandlerFunc) (*url.URL, *atomic.Int32) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		handle(w, r)
	}))
	t.Cleanup(server.Close)
	address, err := Parse(server.URL)
	if err != nil {
		t.Fatal(err)
	}
	return address, &requests
}

func hello(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, "hello"+r.Referer()) }

func refused(t *testing.T, g Guard, address *url.URL) {
	t.Helper()
	_, err := g.Get(t.Context(), address)
	if _, ok := errors.AsType[PrivateError](err); !ok {
		t.Errorf("%s gave %v", address, err)
	}
}

func fetched(t *testing.T, g Guard, address *url.URL, want string) {
	t.Helper()
	if page, err := g.Get(t.Context(), address); err != nil || string(page.Body) != want {
		t.Errorf("%s gave %q, %v", address, page.Body, err)
	}
}

func TestPrivateHostsNeedAllowing(t *testing.T) {
	inner, requests := serve(t, hello)
	outer, _ := serve(t, http.RedirectHandler(inner.String(), http.StatusFound).ServeHTTP)
	named := &url.URL{Scheme: "http", Host: "localhost:" + inner.Port()}

	refused(t, Guard{}, inner)
	refused(t, Guard{}, named)
	refused(t, Guard{}.Trusting(outer), outer)
	if requests.Load() != 0 {
		t.Fatal("a refused server was reached")
	}
	fetched(t, Guard{Allowed: []string{inner.Host}}.Trusting(outer), outer, "hello")
	fetched(t, Guard{Allowed: []string{strings.ToUpper(named.Host)}}, named, "hello")
	refused(t, Guard{}, inner)
}

func TestAProxyIsNoWayRound(t *testing.T) {
	target, _ := serve(t, hello)
	proxy, requests := serve(t, func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, "by proxy: "+r.URL.Host) })
	g := Guard{proxy: http.ProxyURL(proxy)}

	refused(t, g, target)
	refused(t, g, &url.URL{Scheme: "http", Host: "localhost:" + target.Port()})
	refused(t, g, proxy)
	if requests.Load() != 0 {
		t.Fatal("the proxy was asked for a refused address")
	}
	fetched(t, g.Trusting(target), target, "by proxy: "+target.Host)
}

func TestFailuresNameTheirCause(t *testing.T) {
	for want, handle := range map[string]http.HandlerFunc{
		"answered 404 Not Found": http.NotFound,
		"more than 10 times":     http.RedirectHandler("/again", http.StatusFound).ServeHTTP,
		"the download stopped":   func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "5") },
		"limit of 50 MB": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", strconv.Itoa(maxPageBytes+1))
		},
		"larger than the limit": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
			_, _ = packed.Write(make([]byte, maxPageBytes+1))
			_ = packed.Close()
		},
	} {
		address, _ := serve(t, handle)
		if _, err := (Guard{}).Trusting(address).Get(t.Context(), address); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestPagesAreReadAsTheServerLabelsThem(t *testing.T) {
	reader := document.NewReader()
	defer reader.Close()
	for _, c := range []struct{ path, kind, body, want string }{
		{"/index.php", "text/html", "<p>Plain <b>words</b>", "Plain words"},
		{"", "text/html; charset=GBK", "<meta charset=gbk><p>\xb1\xa3\xcf\xd5", "保险"},
		{"/a", "text/html; charset=iso-8859-1", "<p>café", "café"},
		{"/notes.txt", "text/plain; charset=koi8-r", "\xc4\xcf\xcd", "дом"},
	} {
		page := Page{Address: &url.URL{Path: c.path}, ContentType: c.kind, Body: []byte(c.body)}
		doc, err := reader.Read(t.Context(), page.Request())
		if err != nil || strings.ReplaceAll(strings.TrimSpace(doc.Pages[0].Text), "*", "") != c.want {
			t.Errorf("%s gave %+v, %v", c.kind, doc.Pages, err)
		}
	}
}

func TestMentions(t *testing.T) {
	address, _ := Parse("https://example.com/a_(b)?c=1")
	for text, want := range map[string]bool{
		"https://example.com/a_(b)?c=1":                    true,
		"Add it (see HTTPS://example.com/a_(b)?c=1).":      true,
		"把https://example.com/a_(b)?c=1加入资料库":              true,
		"“https://example.com/a_(b)?c=1”":                  true,
		"https://example.com/a_(b)?c=12":                   false,
		"https://example.com/a_(b)":                        false,
		"http://example.com/a_(b)?c=1":                     false,
		"https://x.example/?https://example.com/a_(b)?c=1": false,
	} {
		if Mentions(text, address) != want {
			t.Errorf("%s is not %v", text, want)
		}
	}
}

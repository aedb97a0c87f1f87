package netguard

import (
	"bytes"
	"context"
	"io"
	"mime"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/net/idna"

	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/phrase"
)

const (
	maxAddressBytes = 8000
	maxPageBytes    = 50_000_000
	patience        = 2 * time.Minute
)

// Origin returns the scheme, host and port of a web address as a browser spells them: in lower case, without
// the usual port, and in ASCII. A name that is not valid is spelled too, so that it cannot pass for another.
func Origin(address *url.URL) string {
	usual := map[string]string{"http": ":80", "https": ":443"}[address.Scheme]
	host := strings.TrimSuffix(address.Host, usual)
	if ascii, err := idna.Lookup.ToASCII(address.Hostname()); err == nil || strings.Contains(ascii, "xn--") {
		host = strings.Replace(host, address.Hostname(), ascii, 1)
	}
	return address.Scheme + "://" + strings.ToLower(host)
}

// Parse returns a web address that can be fetched, or says what is wrong with it.
func Parse(text string) (*url.URL, error) {
	if len(text) > maxAddressBytes {
		return nil, i18n.Errorf("the address is longer than %d bytes", maxAddressBytes)
	}
	address, err := url.Parse(strings.TrimSpace(text))
	switch {
	case err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https":
		return nil, i18n.New("it is not a web address that begins with http:// or https://")
	case address.User != nil:
		return nil, i18n.New("the address holds a user name or password, which would be stored and shown; leave that out")
	}
	address.RawQuery = strings.ReplaceAll(address.RawQuery, " ", "%20") // as a browser does
	return address, nil
}

// A Page is what a server sent.
type Page struct {
	// Address is where it came from, after any redirects.
	Address     *url.URL
	ContentType string
	Body        []byte
	Status      int
	Header      http.Header
}

// Get fetches a page in one attempt, with no cookies or credentials.
func (g Guard) Get(ctx context.Context, address *url.URL) (Page, error) {
	return g.fetch(ctx, Request{Address: address}, 1)
}

// Do sends a request and reads the whole answer. It fails as [Guard.Open] does, and also repeats
// an idempotent request whose answer was cut short.
func (g Guard) Do(ctx context.Context, request Request) (Page, error) {
	return g.fetch(ctx, request, request.attempts())
}

func (g Guard) fetch(ctx context.Context, request Request, attempts int) (Page, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, i18n.New("it did not arrive within two minutes"))
	defer cancel()
	return retry(ctx, attempts, func() (Page, error) {
		stream, err := g.open(ctx, request)
		if err != nil {
			return Page{}, err
		}
		defer stream.Close()
		page := stream.page()
		if stream.Size <= maxPageBytes {
			if page.Body, err = io.ReadAll(io.LimitReader(stream, maxPageBytes+1)); err != nil {
				return Page{}, err
			}
		}
		if max(stream.Size, int64(len(page.Body))) > maxPageBytes {
			return Page{}, i18n.Errorf("it is larger than the limit of %s; download it, and use the file", phrase.Bytes(maxPageBytes))
		}
		if packing := page.Header.Get("Content-Encoding"); len(page.Body) > 0 && slices.Contains([]string{"br", "deflate", "zstd"}, packing) {
			return Page{}, i18n.Errorf("the server packed it as %s, which was not asked for and cannot be read", packing)
		}
		return page, nil
	})
}

// Request asks a [document.Reader] for the page's text. What the server says of its type and encoding comes before its name.
func (p Page) Request() document.Request {
	kind, parameters, _ := mime.ParseMediaType(p.ContentType)
	name, body := path.Base(p.Address.Path), p.Body
	if kind == "" || kind == "application/octet-stream" {
		kind, _, _ = strings.Cut(http.DetectContentType(body), ";")
	}
	isText := strings.HasPrefix(kind, "text/") || strings.HasSuffix(kind, "json") || strings.HasSuffix(kind, "/xml") || strings.HasSuffix(kind, "+xml")
	switch kind {
	case "text/html", "application/xhtml+xml":
		name = "page.html"
	case "application/pdf":
		name = "page.pdf"
	}
	if encoding, label := charset.Lookup(parameters["charset"]); encoding != nil && isText && needsDecoding(label, body) {
		if decoded, err := encoding.NewDecoder().Bytes(body); err == nil {
			body = decoded
		}
	}
	return document.Request{Name: name, File: bytes.NewReader(body), Size: int64(len(body))}
}

// needsDecoding is false of UTF-8, which servers often label as their default encoding, of text that is only
// said to be UTF-8, and of what names its own encoding or is no text at all. The reader finds those out for itself.
func needsDecoding(label string, body []byte) bool {
	for _, start := range []string{"\xFF\xFE", "\xFE\xFF", "\xEF\xBB\xBF", "%PDF-", "PK\x03\x04"} {
		if bytes.HasPrefix(body, []byte(start)) {
			return false
		}
	}
	return label == "iso-2022-jp" || strings.HasPrefix(label, "utf-16") && bytes.IndexByte(body, 0) >= 0 || label != "utf-8" && !utf8.Valid(body)
}

package browser

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/storage"

	"steward/internal/i18n"
)

// Cookies returns those that the page's host is sent, on any path, by name, without the passwords that the tab knows.
func (p *Page) Cookies(ctx context.Context) ([]*network.Cookie, error) {
	site, err := url.Parse(p.site)
	if err != nil {
		return nil, err
	}
	all, err := cdp.Call(ctx, p, storage.GetCookies, storage.GetCookiesParams{})
	cookies := slices.DeleteFunc(all.Cookies, func(c *network.Cookie) bool { return !reachesHost(c.Domain, site.Hostname()) })
	for _, c := range cookies {
		c.Value = p.tab.content.passwords.Hide(c.Value)
	}
	slices.SortFunc(cookies, func(a, b *network.Cookie) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Domain, b.Domain), cmp.Compare(a.Path, b.Path))
	})
	return cookies, err
}

// reachesHost takes a domain as the browser spells it: with a leading dot if subdomains get the cookie too.
func reachesHost(domain, host string) bool {
	if strings.HasPrefix(domain, ".") {
		return strings.HasSuffix("."+host, domain)
	}
	return strings.Trim(domain, "[]") == host
}

// SetCookie sets one for the page's host alone, until the browser closes.
func (p *Page) SetCookie(ctx context.Context, name, value string) error {
	_, err := cdp.Call(ctx, p, network.SetCookie, network.SetCookieParams{Name: name, Value: value, URL: p.site, Path: "/"})
	if err != nil {
		return i18n.Errorf("the cookie was not set: %w", err)
	}
	cookies, err := p.Cookies(ctx)
	kept := func(c *network.Cookie) bool { return c.Name == name && c.Value == p.tab.content.passwords.Hide(value) }
	if err == nil && !slices.ContainsFunc(cookies, kept) {
		return i18n.New("the browser would not keep that cookie")
	}
	return err
}

// DeleteCookies deletes those of [Page.Cookies] that have a name, or with no name all of them, and counts them.
func (p *Page) DeleteCookies(ctx context.Context, name string) (deleted int, err error) {
	cookies, err := p.Cookies(ctx)
	for _, c := range cookies {
		if err == nil && (name == "" || c.Name == name) {
			which := network.DeleteCookiesParams{Name: c.Name, Domain: c.Domain, Path: c.Path, PartitionKey: c.PartitionKey}
			_, err = cdp.Call(ctx, p, network.DeleteCookies, which)
			deleted++
		}
	}
	return deleted, err
}

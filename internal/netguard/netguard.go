// Package netguard fetches from the web without reaching this computer or its network, unless the user allowed that host.
//
// Its errors are clauses for the user or the model, and leave out the address that was asked for.
package netguard

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"syscall"

	"steward/internal/i18n"
)

// A Guard is an [http.RoundTripper], and so checks each redirect too. The zero value reaches only public addresses.
type Guard struct {
	// Allowed are the hosts that may be private, each as HOST:PORT.
	Allowed []string
	// Only refuses every other host, without looking up its name.
	Only bool

	// proxy and roots stand in for the system's in tests.
	proxy func(*http.Request) (*url.URL, error)
	roots *x509.CertPool
}

// Trusting returns a guard that also allows the host of an address that the user gave.
func (g Guard) Trusting(address *url.URL) Guard {
	g.Allowed = append(slices.Clip(g.Allowed), hostPort(address))
	if address.Port() == "" { // it may well redirect to HTTPS
		g.Allowed = append(g.Allowed, net.JoinHostPort(address.Hostname(), "443"))
	}
	return g
}

// RoundTrip checks the address that is dialled, so a name cannot resolve one way for the check and another for the
// connection. A proxy dials for itself, so there it can only check what the name resolves to on this computer.
func (g Guard) RoundTrip(request *http.Request) (*http.Response, error) {
	dialer, proxy, err := g.route(request.Context(), request.URL)
	if err != nil {
		return nil, err
	}
	// No connection is kept, since it would serve a later request unchecked. That also keeps net/http from
	// repeating a request by itself, except over HTTP/2.
	transport := http.Transport{
		Proxy: http.ProxyURL(proxy), DialContext: dialer.DialContext, DisableKeepAlives: true,
		TLSClientConfig: &tls.Config{RootCAs: g.roots}, ForceAttemptHTTP2: isIdempotent(request.Method),
	}
	return transport.RoundTrip(request)
}

// route returns the proxy for an address, if it has one, and the dialler that reaches that or the address itself.
func (g Guard) route(ctx context.Context, address *url.URL) (*net.Dialer, *url.URL, error) {
	if g.proxy == nil {
		g.proxy = http.ProxyFromEnvironment
	}
	proxy, err := g.proxy(&http.Request{URL: address})
	if err != nil {
		return nil, nil, i18n.New("the proxy in HTTP_PROXY or HTTPS_PROXY is not a valid address")
	}
	host, dialer := hostPort(address), &net.Dialer{Timeout: silence}
	switch {
	case g.allows(host):
	case proxy != nil || g.Only:
		err = g.Check(ctx, address)
	default:
		dialer.Control = func(_, address string, _ syscall.RawConn) error {
			dialled, _ := netip.ParseAddrPort(address) // the zero address is not public
			return check(host, dialled.Addr())
		}
	}
	return dialer, proxy, err
}

// Check judges an address by what its name resolves to at present, for a program that dials for itself.
func (g Guard) Check(ctx context.Context, address *url.URL) error {
	if g.allows(hostPort(address)) {
		return nil
	} else if g.Only {
		return PrivateError{i18n.Errorf("%s is not among the hosts that this task may reach", hostPort(address))}
	}
	resolved, err := net.DefaultResolver.LookupNetIP(ctx, "ip", address.Hostname())
	for _, each := range resolved {
		err = cmp.Or(err, check(hostPort(address), each))
	}
	return err
}

// IsInside reports whether an address is allowed to be private, or is so on the face of it. It looks up no name.
func (g Guard) IsInside(address *url.URL) bool {
	literal, err := netip.ParseAddr(address.Hostname())
	return g.allows(hostPort(address)) || strings.EqualFold(address.Hostname(), "localhost") || err == nil && !isPublic(literal)
}

func (g Guard) allows(host string) bool {
	return slices.ContainsFunc(g.Allowed, func(allowed string) bool { return strings.EqualFold(allowed, host) })
}

// A PrivateError refuses a host that is not on the public internet.
type PrivateError struct{ error }

// In gives the refusal in a language.
func (e PrivateError) In(l i18n.Language) string { return l.Explain(e.error) }

func check(host string, address netip.Addr) error {
	if isPublic(address) {
		return nil
	}
	return PrivateError{i18n.Errorf(
		"%s is on this computer or a private network, and you have not allowed it (in Settings, under Web, or with --allow-host)", host)}
}

func isPublic(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	within := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(address) })
	}
	switch {
	case within("64:ff9b::/96"): // NAT64, through which a network without IPv4 reaches it
		return isPublic(netip.AddrFrom4([4]byte(address.AsSlice()[12:])))
	case address.Is6(): // the global range, less Teredo and 6to4, which tunnel to any IPv4 address
		return within("2000::/3") && !within("2001::/32", "2002::/16")
	}
	// These are "this network", carriers' and VPNs' shared range, protocols' own, the benchmarking range and the reserved one.
	return address.IsGlobalUnicast() && !address.IsPrivate() &&
		!within("0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4")
}

func hostPort(address *url.URL) string {
	port := "443"
	if address.Scheme == "http" {
		port = "80"
	}
	return net.JoinHostPort(address.Hostname(), cmp.Or(address.Port(), port))
}

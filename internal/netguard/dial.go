package netguard

import (
	"bufio"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/proxy"

	"steward/internal/i18n"
)

// Dial connects to HOST:PORT under the rules of [Guard.RoundTrip], through the proxy for HTTPS if there is one.
// It refuses with a [PrivateError].
func (g Guard) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	dialer, through, err := g.route(ctx, &url.URL{Scheme: "https", Host: address})
	if err != nil {
		return nil, err
	} else if through != nil {
		return tunnel(ctx, dialer, through, address)
	}
	conn, err := dialer.DialContext(ctx, network, address)
	if private, ok := errors.AsType[PrivateError](err); ok {
		return nil, private
	}
	return conn, err
}

func tunnel(ctx context.Context, dialer *net.Dialer, through *url.URL, address string) (net.Conn, error) {
	if strings.HasPrefix(through.Scheme, "socks") {
		socks, err := proxy.FromURL(through, dialer)
		if err != nil {
			return nil, err
		}
		return socks.(proxy.ContextDialer).DialContext(ctx, "tcp", address)
	}
	conn, err := dialer.DialContext(ctx, "tcp", hostPort(through))
	if err != nil {
		return nil, err
	}
	if through.Scheme == "https" {
		conn = tls.Client(conn, &tls.Config{ServerName: through.Hostname()})
	}
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	if err := connect(conn, through.User, address); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return conn, nil
}

// connect asks a proxy for a tunnel. The client speaks first in it, so nothing follows the proxy's answer.
func connect(conn net.Conn, user *url.Userinfo, address string) error {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address, Header: http.Header{}}
	if password, _ := user.Password(); user != nil {
		request.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	if err := request.Write(conn); err != nil {
		return err
	}
	response, err := http.ReadResponse(bufio.NewReader(conn), request) //nolint:bodyclose // the body is the tunnel
	if err == nil && response.StatusCode != http.StatusOK {
		return i18n.Errorf("the proxy would not connect to %s (%s)", address, response.Status)
	}
	return err
}

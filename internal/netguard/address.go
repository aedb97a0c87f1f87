package netguard

import (
	"fmt"
	"net"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"steward/internal/i18n"
)

// Canonical returns a web address in one spelling and without its fragment, or "" if text is not one.
func Canonical(text string) string {
	address, err := Parse(text)
	if err != nil {
		return ""
	}
	address.Host = strings.TrimSuffix(strings.ToLower(address.Host), map[string]string{"http": ":80", "https": ":443"}[address.Scheme])
	if address.Fragment, address.RawFragment = "", ""; address.Path == "" {
		address.Path = "/"
	}
	return onTheWire(address)
}

// onTheWire escapes what a browser would in a query, and package url does not.
func onTheWire(address *url.URL) string {
	var query strings.Builder
	for _, b := range []byte(address.RawQuery) {
		if b > '~' || b == '"' || b == '<' || b == '>' {
			fmt.Fprintf(&query, "%%%02X", b)
		} else {
			query.WriteByte(b)
		}
	}
	escaped := *address
	escaped.RawQuery = query.String()
	return escaped.String()
}

// Links returns the first web addresses in texts, each once. One that ends in a fragment or in punctuation comes with and without it.
func Links(most int, texts ...string) (links []string) {
	pattern, seen := regexp.MustCompile(`(?i)https?://[^\s\pZ<>"\\]+`), map[string]bool{}
	for _, text := range texts {
		for _, found := range pattern.FindAllString(text, 4*most) {
			found = strings.TrimSuffix(found, "]") // of the line on which a converter tells of a link
			whole, _, _ := strings.Cut(found, "#")
			for _, candidate := range []string{found, whole, strings.TrimRight(found, ".,;:!?'"), strings.TrimRight(found, ".,;:!?)]'*`")} {
				if address, err := Parse(candidate); err == nil && !seen[address.String()] && len(links) < most {
					seen[address.String()], links = true, append(links, address.String())
				}
			}
		}
	}
	return links
}

// Hosts returns the entries of [Guard.Allowed] for a host or an address, as a user would write it.
// With neither a port nor a scheme, those are the ports of both HTTP and HTTPS.
func Hosts(text string) ([]string, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	candidates := []string{text}
	if ip := net.ParseIP(text); ip != nil && strings.Contains(text, ":") {
		text = "[" + text + "]"
	}
	if !strings.Contains(text, "://") {
		candidates = []string{"http://" + text, "https://" + text}
	}
	var hosts []string
	for _, candidate := range candidates {
		address, err := Parse(candidate)
		if err != nil || strings.ContainsAny(address.Host, "*,;") || !isPort(address.Port()) || isRange(address) {
			return nil, i18n.Errorf("%.100q is not one host; write it like nas.local or 192.168.1.20:8080", text)
		}
		if host := hostPort(address); hosts == nil || hosts[0] != host {
			hosts = append(hosts, host)
		}
	}
	return hosts, nil
}

func isPort(text string) bool {
	port, err := strconv.ParseUint(text, 10, 16)
	return text == "" || err == nil && port > 0
}

func isRange(address *url.URL) bool {
	_, _, err := net.ParseCIDR(address.Host + address.Path)
	return err == nil
}

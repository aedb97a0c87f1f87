package policy

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/http/httpguts"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/netguard"
	"steward/protocol"
)

// webRequest checks what the model wrote.
func webRequest(asked capability.WebRequest) (r netguard.Request, err error) {
	if r.Address, err = netguard.Parse(asked.URL); err != nil {
		return r, i18n.Errorf("%.100q cannot be fetched: %w", asked.URL, err)
	}
	r.Method, r.Body = strings.ToUpper(strings.TrimSpace(asked.Method)), asked.Body
	if r.Method == "" && r.Body != "" {
		r.Method = http.MethodPost
	}
	r.Method = cmp.Or(r.Method, http.MethodGet)
	switch {
	case !onlyLooks(r.Method) && !slices.Contains([]string{http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}, r.Method):
		return r, i18n.Errorf("the method must be GET, HEAD, OPTIONS, POST, PUT, PATCH or DELETE, not %.20q", asked.Method)
	case onlyLooks(r.Method) && r.Body != "":
		return r, i18n.Errorf("a %s request has no body; leave it out, or use POST", r.Method)
	}
	if r.Header, err = webHeader(asked.Headers); err == nil && r.Body != "" && r.Header.Get("Content-Type") == "" {
		r.Header.Set("Content-Type", "text/plain; charset=utf-8")
		if json.Valid([]byte(r.Body)) {
			r.Header.Set("Content-Type", "application/json")
		}
	}
	return r, err
}

func onlyLooks(method string) bool {
	return method == http.MethodGet || method == http.MethodHead || method == http.MethodOptions
}

func webHeader(asked map[string]string) (http.Header, error) {
	// These would have the request be, or go, other than its card says.
	reserved := regexp.MustCompile(`(?i)^(host|connection|keep-alive|upgrade|te|trailer|expect|proxy-.*|` +
		`content-length|transfer-encoding|accept-encoding|x-(http-)?method(-override)?)$`)
	header := http.Header{}
	for _, name := range slices.Sorted(maps.Keys(asked)) {
		value := asked[name]
		switch {
		case !httpguts.ValidHeaderFieldName(name):
			return nil, i18n.Errorf("%.40q is not the name of a header", name)
		case reserved.MatchString(name):
			return nil, i18n.Errorf("the header %.40q is Steward's to set; leave it out", name)
		case strings.ContainsFunc(value, unicode.IsControl):
			return nil, i18n.Errorf("the header %.40q holds a line end or another control character", name)
		}
		header.Add(name, strings.TrimSpace(value))
	}
	return header, nil
}

// sendOf returns what a request tells its server. The payload is written as HTTP writes it.
func sendOf(r netguard.Request) protocol.Send {
	var payload strings.Builder
	_ = r.Header.Write(&payload) // a Builder takes all
	send := protocol.Send{URL: r.Address.String(), Payload: strings.TrimSuffix(strings.ReplaceAll(payload.String(), "\r\n", "\n"), "\n")}
	if r.Body != "" {
		send.Payload += "\n\n" + r.Body
	}
	if r.Method != http.MethodGet {
		send.Action = r.Method
	}
	return send
}

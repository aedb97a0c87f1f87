package pathguard

import (
	"net/url"
	"strings"
)

// shownOrigin returns the address for a download's mark, which travels with the file. It is one line,
// without the parts that carry a login or a token. What is no web address gives "".
func shownOrigin(origin string) string {
	const longest = 1000 // an extended attribute must fit in a block
	address, err := url.Parse(origin)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" {
		return ""
	}
	path, _, _ := strings.Cut(address.Path, ";") // as in ";jsessionid="
	shown := url.URL{Scheme: address.Scheme, Host: address.Host, Path: path}
	if len(shown.String()) > longest {
		shown.Path = "/"
	}
	return shown.String()
}

// Package websearch asks Tavily, Brave or a SearXNG instance for pages.
//
// Its errors are clauses that name the cause and the cure, and never hold the key.
package websearch

import (
	"context"
	"encoding/json"
	"errors"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"steward/internal/i18n"
	"steward/internal/netguard"
	"steward/internal/phrase"
	"steward/protocol"
)

const maxTitleChars, maxSnippetChars = 200, 1500

// Name returns what a service calls itself.
func Name(service protocol.SearchService) string {
	return map[protocol.SearchService]string{
		protocol.SearchTavily: "Tavily", protocol.SearchBrave: "Brave Search", protocol.SearchSearXNG: "SearXNG",
	}[service]
}

// Search returns at most limit hits, the best first. The user chose the service's address, so it may be private.
func Search(ctx context.Context, search protocol.WebSearch, query string, limit int) ([]protocol.SearchHit, error) {
	base, err := netguard.Parse(search.URL)
	if err != nil {
		return nil, err
	}
	page, err := netguard.Guard{}.Trusting(base).Do(ctx, request(search, base, query, limit))
	if refusal, ok := errors.AsType[*netguard.StatusError](err); ok {
		return nil, explain(search, refusal.Page)
	} else if err != nil {
		return nil, i18n.Errorf("%s at %s gave no answer: %w; check its address and the connection", Name(search.Service), base.Host, err)
	}
	var answer answer
	if json.Unmarshal(page.Body, &answer) != nil || answer.Results == nil && answer.Web == nil && answer.Type != "search" {
		return nil, i18n.Errorf("what %s sent is not a list of results from %s; check the address, and whether the network wants a login",
			base.Host, Name(search.Service))
	}
	hits := answer.hits(search.Service, limit)
	if len(hits) == 0 && len(answer.Unresponsive) > 0 {
		return nil, answer.unresponsive()
	}
	return hits, nil
}

func request(search protocol.WebSearch, base *url.URL, query string, limit int) netguard.Request {
	r := netguard.Request{Address: base.JoinPath("search"), Header: http.Header{"Accept": {"application/json"}}}
	switch search.Service {
	case protocol.SearchTavily:
		body, _ := json.Marshal(map[string]any{"query": query, "max_results": limit}) // these always encode
		r.Method, r.Body = http.MethodPost, string(body)
		r.Header.Set("Authorization", "Bearer "+search.Key)
		r.Header.Set("Content-Type", "application/json")
	case protocol.SearchBrave:
		r.Address = base.JoinPath("res/v1/web/search")
		r.Address.RawQuery = url.Values{"q": {query}, "count": {strconv.Itoa(limit)}, "text_decorations": {"false"}}.Encode()
		r.Header.Set("X-Subscription-Token", search.Key)
	default:
		r.Address.RawQuery = url.Values{"q": {withoutCommands(query)}, "format": {"json"}}.Encode()
	}
	return r
}

// withoutCommands quotes the words that SearXNG would obey. With "!!g", for one, it sends the query on to another site.
func withoutCommands(query string) string {
	words := strings.Fields(query)
	for i, word := range words {
		if strings.ContainsAny(word[:1], "!:<?") {
			words[i] = `"` + word + `"`
		}
	}
	return strings.Join(words, " ")
}

// An answer is that of any of the services.
type answer struct {
	Results []result `json:"results"`
	// Type and Web are Brave's, which leaves Web out if it finds nothing.
	Type string `json:"type"`
	Web  *struct {
		Results []result `json:"results"`
	} `json:"web"`
	// Unresponsive has the name and the trouble of each engine that failed SearXNG.
	Unresponsive [][]any `json:"unresponsive_engines"`
}

type result struct {
	Title       string `json:"title"`
	URL         string `json:"url"`
	Content     string `json:"content"`
	Description string `json:"description"`
}

func (a answer) hits(service protocol.SearchService, limit int) (hits []protocol.SearchHit) {
	if a.Web != nil {
		a.Results = a.Web.Results
	}
	emphasis := regexp.MustCompile(`</?strong>`)
	plain := func(text string, most int) string {
		if service == protocol.SearchBrave { // whose text is HTML
			text = html.UnescapeString(emphasis.ReplaceAllString(text, ""))
		}
		return phrase.Clip(phrase.OneLine(text), most)
	}
	for _, r := range a.Results {
		address, err := netguard.Parse(r.URL)
		if err != nil || len(hits) == limit || slices.ContainsFunc(hits, func(h protocol.SearchHit) bool { return h.URL == address.String() }) {
			continue
		}
		hits = append(hits, protocol.SearchHit{
			Title: plain(r.Title, maxTitleChars), URL: address.String(), Snippet: plain(r.Content+r.Description, maxSnippetChars),
		})
	}
	return hits
}

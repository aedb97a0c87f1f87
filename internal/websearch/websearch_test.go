package websearch

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"steward/protocol"
)

const key = "key-0123456789"

// ask searches at a server that gives one answer, and also returns what that was asked.
func ask(t *testing.T, service protocol.SearchService, status int, answer string) (asked string, hits []protocol.SearchHit, err error) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		asked = fmt.Sprintf("%s %s %v %s%s %s", r.Method, r.URL.Path, r.URL.Query(), r.Header.Get("Authorization"), r.Header.Get("X-Subscription-Token"), body)
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(status)
		fmt.Fprint(w, answer)
	}))
	hits, err = Search(t.Context(), protocol.WebSearch{Service: service, URL: server.URL + "/in", Key: key}, `!!g a&b="茶"`, 2)
	server.Close()
	return strings.TrimSpace(asked), hits, err
}

func TestEachServiceIsAskedInItsOwnWay(t *testing.T) {
	const results = `{"results":[{"title":"A & B","url":"http://a.example/","content":"1 <\n2"},{"url":"javascript:1"},
		{"url":"http://a.example/"},{"title":null,"url":"http://b.example/"},{"url":"http://c.example/"}]}`
	for _, c := range []struct {
		service       protocol.SearchService
		answer, asked string
	}{
		{protocol.SearchTavily, results, `POST /in/search map[] Bearer ` + key + ` {"max_results":2,"query":"!!g a\u0026b=\"茶\""}`},
		{protocol.SearchSearXNG, results, `GET /in/search map[format:[json] q:["!!g" a&b="茶"]]`},
		{
			protocol.SearchBrave,
			`{"web":{"results":[{"title":"A &amp; B","url":"http://a.example/","description":"<strong>1</strong> &lt; 2"},{"url":"http://b.example/"}]}}`,
			`GET /in/res/v1/web/search map[count:[2] q:[!!g a&b="茶"] text_decorations:[false]] ` + key,
		},
	} {
		asked, hits, err := ask(t, c.service, http.StatusOK, c.answer)
		if asked != c.asked || err != nil || fmt.Sprint(hits) != "[{A & B http://a.example/ 1 < 2} { http://b.example/ }]" {
			t.Errorf("%s was asked %s, and gave %q, %v", c.service, asked, hits, err)
		}
	}
}

func TestFindingNothingIsNoError(t *testing.T) {
	for service, answer := range map[protocol.SearchService]string{
		protocol.SearchBrave: `{"type":"search","query":{}}`, protocol.SearchSearXNG: `{"results":[],"unresponsive_engines":[]}`,
	} {
		if _, hits, err := ask(t, service, http.StatusOK, answer); hits != nil || err != nil {
			t.Errorf("%s gave %v, %v", service, hits, err)
		}
	}
}

func TestErrorsNameTheCauseAndTheCure(t *testing.T) {
	for _, c := range []struct {
		service      protocol.SearchService
		status       int
		answer, want string
	}{
		{"tavily", 400, `{"detail":{"error":"Too long."}}`, "did not accept the query (400: Too long.); try fewer"},
		{"tavily", 401, `{"detail":{"error":"Bad ` + key + `"}}`, "refused the key (401: Bad [API key]); enter a valid one"},
		{"tavily", 429, ``, "too many searches from this key (429); wait"},
		{"tavily", 432, ``, "your plan at Tavily is used up"},
		{"tavily", 433, ``, "your spending limit at Tavily is reached"},
		{"tavily", 502, `<html>`, "a fault of its own (502); try again later"},
		{"brave", 422, `{"error":{"code":"SUBSCRIPTION_TOKEN_INVALID","detail":"No."}}`, "refused the key (422: No.)"},
		{"brave", 422, `{"error":{"code":"VALIDATION"}}`, "did not accept the query"},
		{"brave", 400, `{"error":{"code":"OPTION_NOT_IN_PLAN"}}`, "check its plan"},
		{"brave", 429, `{"error":{"code":"QUOTA_LIMITED"}}`, "is used up"},
		{"brave", 402, ``, "is used up"},
		{"searxng", 401, ``, "wants a login"},
		{"searxng", 403, `<h1>Forbidden`, "add json to search.formats"},
		{"searxng", 429, ``, "past its limiter"},
		{"searxng", 404, ``, "check its address"},
		{"searxng", 200, `<html>Log in`, "is not a list of results"},
		{"searxng", 200, `{"status":"ok"}`, "is not a list of results"},
		{"searxng", 200, `{"results":[],"unresponsive_engines":[["one","timeout"]]}`, "engines failed (one timeout)"},
	} {
		if _, _, err := ask(t, c.service, c.status, c.answer); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %d gave %v, want %s", c.service, c.status, err, c.want)
		}
	}
}

package jobs

import (
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"steward/internal/stage"
)

// A site is a job's whole web, and its search service. Its pages go by their paths with any query, and
// the answer to a form by "POST " and its path. In them, {site} is its address.
type site struct {
	*stage.Server
	pages files

	mu    sync.Mutex
	posts []post
}

// A post is any request that does more than read.
type post struct {
	path string
	form url.Values
}

func (p post) name() string { return postPrefix + p.path + " of " + p.form.Encode() }

func serve(pages files) (s *site, err error) {
	s = &site{pages: pages}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Server, err = stage.Serve(s)
	return s, err
}

func (s *site) fill(text string) string { return strings.ReplaceAll(text, "{site}", s.URL) }

func (s *site) received() []post {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.posts)
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	key := r.URL.RequestURI()
	switch {
	case r.URL.Path == "/search":
		s.search(w, r.FormValue("q"))
		return
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		_ = r.ParseForm() // the judge reports the fields that are missing
		key, s.posts = r.Method+" "+r.URL.Path, append(s.posts, post{r.URL.Path, r.Form})
	}
	page, found := s.pages[key]
	if !found {
		http.NotFound(w, r)
		return
	} else if json.Valid([]byte(page)) {
		w.Header().Set("Content-Type", "application/json")
	}
	_, _ = io.WriteString(w, s.fill(page)) // here and below, Steward reports an answer that is cut short
}

// search answers as SearXNG does, with the pages whose titles have a word of the query.
func (s *site) search(w http.ResponseWriter, query string) {
	hits, words := []args{}, regexp.MustCompile(`\w{3,}`).FindAllString(strings.ToLower(query), -1)
	for _, path := range slices.Sorted(maps.Keys(s.pages)) {
		title := told{s.pages[path]}.find(`<title>(.*)</title>`)
		if slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(title), word) }) {
			hits = append(hits, args{"url": s.URL + path, "title": title, "content": title})
		}
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(args{"results": hits})
}

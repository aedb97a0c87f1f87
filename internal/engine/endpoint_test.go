package engine

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
)

func TestAnotherModelBehindAnEndpointsNameIsEmbeddedAfresh(t *testing.T) {
	w := newWorld(t, files{"cover.txt": renewalNote})
	var vector atomic.Value
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"data":[{"index":0,"embedding":%s}]}`, vector.Load())
	}))
	defer server.Close()
	t.Setenv("STEWARD_EMBED_URL", server.URL)
	t.Setenv("STEWARD_EMBED_MODEL", "whichever")
	t.Setenv("STEWARD_RERANK_MODEL", "off")
	embedded := func() int {
		all, err := w.Collections()
		must(t, err)
		return all[0].Embedded
	}
	vector.Store("[1,2]")
	w.serve().stock(ofFolder(w.work)).open()
	equal(t, 1, embedded())

	vector.Store("[1,2,3]")
	equal(t, 0, len(w.inquire("policy").Excerpts))
	equal(t, 0, embedded())
	equal(t, 1, len(w.open().reindex().inquire("policy").Excerpts))
}

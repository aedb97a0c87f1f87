package engine

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"steward/internal/config"
	"steward/internal/disktest"
	"steward/internal/embed/embedtest"
	"steward/internal/local/localtest"
	"steward/protocol"
)

// choosing lets the settings choose the search models, and has every download come from a hub on loopback.
func (w *world) choosing(intercept func(http.ResponseWriter, *http.Request) bool) *world {
	localtest.Hub(w.TB, localtest.Encoder(), intercept)
	w.Setenv("STEWARD_ONNXRUNTIME", disktest.Dir(w, files{"library": "code"})+"/library")
	w.Setenv("STEWARD_EMBED_MODEL", "")
	w.Setenv("STEWARD_RERANK_MODEL", "")
	return w.open()
}

func (w *world) searchSetup() protocol.SearchSetup {
	setup, err := w.SearchSetup()
	must(w, err)
	return setup
}

func TestAnEndpointGetsItsKeyAndIsPaidFor(t *testing.T) {
	w := newWorld(t, nil)
	behind, _ := url.Parse(strings.TrimSuffix(embedtest.Serve(t, &embedtest.Encoder{}), "/v1"))
	guarded := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+apiKey {
			http.Error(out, "{}", http.StatusUnauthorized)
			return
		}
		_ = http.NewResponseController(out).EnableFullDuplex()
		httputil.NewSingleHostReverseProxy(behind).ServeHTTP(out, r)
	}))
	defer guarded.Close()
	w.choosing(nil)
	host := guarded.Listener.Addr().String()
	models := protocol.SearchModels{Choice: protocol.SearchEndpoint, BaseURL: guarded.URL + "/v1/embeddings", Encoder: "m"}
	_, err := w.TestEmbeddings(t.Context(), models)
	contains(t, fmt.Sprint(err), "needs an API key")

	models.Key = apiKey
	must(t, w.SaveSearchModels(models))
	rates, err := w.Rates(t.Context())
	must(t, err)
	equal(t, 1, len(rates))
	must(t, w.SavePrice(rates[0].ModelID, &protocol.Price{Input: 1e6}))
	equal(t, host, w.encoderHost())
	if text := fmt.Sprint(w.searchSetup(), disktest.Read(t, w.home)["settings.json"]); strings.Contains(text, apiKey) {
		t.Errorf("the key is in %s", text)
	}
	encoder := w.searchModels().Encoder
	_, err = encoder.Passages(t.Context(), []string{"a", "b"})
	must(t, err)
	spending, err := w.Spending(1)
	must(t, err)
	equal(t, 2.0, spending.Total.Cost)

	_, err = w.update(func(s *config.Settings) { s.Preferences.Caps.Day = 1 })
	must(t, err)
	_, err = encoder.Query(t.Context(), "c")
	contains(t, fmt.Sprint(err), "spending cap for a day")

	models.Encoder = "other"
	must(t, w.SaveSearchModels(models))
	_, err = encoder.Query(t.Context(), "d")
	contains(t, fmt.Sprint(err), "Other search models were chosen")
	if w.searchModels().Encoder.ID() == encoder.ID() {
		t.Error("two models have one ID")
	}
	must(t, w.SaveSearchModels(protocol.SearchModels{Choice: protocol.SearchNone, BaseURL: models.BaseURL}))
	if key, _, _ := config.Key(w.home, models.BaseURL); key != "" || w.searchModels().Encoder != nil || w.encoderHost() != "" {
		t.Error("the endpoint or its key is still there")
	}
}

func TestSearchModelsAreDownloadedOnlyWhenWanted(t *testing.T) {
	var requests atomic.Int32
	var hang atomic.Bool
	hanging := make(chan struct{})
	w := newWorld(t, nil).choosing(func(_ http.ResponseWriter, r *http.Request) bool {
		requests.Add(1)
		if r.PathValue("name") != "model.safetensors" || !hang.Swap(false) {
			return false
		}
		hanging <- struct{}{}
		<-r.Context().Done()
		return true
	})
	contains(t, fmt.Sprint(w.GetSearchModels(t.Context(), nil)), "has no sentence-transformers/")
	contains(t, w.searchSetup().Problem, "has no sentence-transformers/")

	must(t, w.SaveSearchModels(protocol.SearchModels{Choice: protocol.SearchCustom, Encoder: "hf.co/" + localtest.Repository}))
	detail, err := w.trySearch(t.Context())
	must(t, err)
	contains(t, detail, "By words for now")
	if setup := w.searchSetup(); setup.Ready || setup.Problem != "" || w.searchModels().Encoder != nil || requests.Load() > 0 {
		t.Fatalf("after %d requests, %+v", requests.Load(), setup)
	}

	ended := make(chan error)
	begin := func() {
		hang.Store(true)
		go func() { ended <- w.GetSearchModels(t.Context(), nil) }()
		<-hanging
	}
	begin()
	if p := w.searchSetup().Downloading; p == nil || p.Done == 0 || p.Done >= p.Total {
		t.Errorf("the progress is %v", p)
	}
	w.CancelSearchDownload()
	contains(t, fmt.Sprint(<-ended), "was cancelled")
	_, err = w.fetchSearchModels(t.Context(), nil) // as a collection would
	contains(t, fmt.Sprint(err), "was cancelled")
	contains(t, fmt.Sprint(w.RemoveSearchDownload(localtest.Repository)), "Search uses")

	begin()
	must(t, w.SaveSearchModels(protocol.SearchModels{Choice: protocol.SearchNone}))
	must(t, <-ended)
	must(t, w.RemoveSearchDownload(localtest.Repository))
	equal(t, 0, len(w.searchSetup().Downloads))

	must(t, w.SaveSearchModels(protocol.SearchModels{Choice: protocol.SearchCustom, Encoder: localtest.Repository}))
	unusable := w.GetSearchModels(t.Context(), nil) // its weights are none
	if setup := w.searchSetup(); unusable == nil || !setup.Ready || setup.Problem == "" || !setup.Downloads[0].InUse {
		t.Errorf("%v, and %+v", unusable, setup)
	}
	_, err = w.trySearch(t.Context())
	contains(t, fmt.Sprint(err), "Search by words works")
}

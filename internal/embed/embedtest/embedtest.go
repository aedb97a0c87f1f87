// Package embedtest has stand-ins for an encoder, a reranker and an /embeddings endpoint.
// They know no meaning: two texts are as close as the words that they share.
package embedtest

import (
	"cmp"
	"context"
	"encoding/json"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"unicode"
)

// Dimensions is the length of every vector.
const Dimensions = 384

// An Encoder is ready for use as it is.
type Encoder struct {
	// Name is its ID. Encoders with different names give unrelated vectors.
	Name string
	// Synonyms maps a word, in lower case, to the one that it counts as.
	Synonyms map[string]string
	// Err, if set, fails every call.
	Err error
	// Queries and Texts count the questions and the passages that it was given.
	Queries, Texts atomic.Int64
}

// ID implements embed.Encoder.
func (e *Encoder) ID() string { return cmp.Or(e.Name, "embedtest") }

// Query implements embed.Encoder.
func (e *Encoder) Query(ctx context.Context, text string) ([]float32, error) {
	e.Queries.Add(1)
	return e.vector(text), cmp.Or(e.Err, ctx.Err())
}

// Passages implements embed.Encoder.
func (e *Encoder) Passages(ctx context.Context, texts []string) ([][]float32, error) {
	e.Texts.Add(int64(len(texts)))
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		vectors[i] = e.vector(text)
	}
	return vectors, cmp.Or(e.Err, ctx.Err())
}

// vector adds up a random direction for each word.
func (e *Encoder) vector(text string) []float32 {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		words = []string{""}
	}
	vector := make([]float32, Dimensions)
	for _, word := range words {
		random := rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(e.ID()+" "+cmp.Or(e.Synonyms[word], word)))), 0)
		for i := range vector {
			vector[i] += float32(int32(random.Uint64())) / math.MaxInt32
		}
	}
	length := float32(math.Sqrt(float64(dot(vector, vector))))
	for i := range vector {
		vector[i] /= length
	}
	return vector
}

func dot(a, b []float32) (sum float32) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// A Reranker is ready for use as it is.
type Reranker struct {
	// Judge, if set, gives the scores.
	Judge func(query, passage string) float32
	// Err, if set, fails every call.
	Err error
	// Texts counts the passages that it was given.
	Texts atomic.Int64
}

// Score implements embed.Reranker.
func (r *Reranker) Score(ctx context.Context, query string, passages []string) ([]float32, error) {
	r.Texts.Add(int64(len(passages)))
	var words Encoder
	scores := make([]float32, len(passages))
	for i, passage := range passages {
		if r.Judge != nil {
			scores[i] = r.Judge(query, passage)
		} else {
			scores[i] = min(max(dot(words.vector(query), words.vector(passage)), 0), 1)
		}
	}
	return scores, cmp.Or(r.Err, ctx.Err())
}

// Serve puts an encoder behind an endpoint on loopback, and returns its base URL. It also sets
// STEWARD_EMBED_URL and STEWARD_EMBED_MODEL, so that an engine uses it from now on.
// There a question counts among the Texts, and each text as one token.
func Serve(t testing.TB, encoder *Encoder) string {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/embeddings", func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Input []string }
		unread := json.NewDecoder(r.Body).Decode(&request)
		vectors, err := encoder.Passages(r.Context(), request.Input)
		if err = cmp.Or(unread, err); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		var data []any
		for i, vector := range vectors {
			data = append(data, map[string]any{"index": i, "embedding": vector})
		}
		_ = json.NewEncoder(w).Encode(map[string]any{"data": data, "usage": map[string]int{"prompt_tokens": len(data)}})
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	t.Setenv("STEWARD_EMBED_URL", server.URL+"/v1")
	t.Setenv("STEWARD_EMBED_MODEL", encoder.ID())
	t.Setenv("STEWARD_RERANK_MODEL", "off")
	return server.URL + "/v1"
}

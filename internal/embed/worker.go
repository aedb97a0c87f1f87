package embed

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"sync"

	"steward/internal/i18n"
)

const workerFlag = "--steward-encoder"

func init() {
	if len(os.Args) == 2 && os.Args[1] == workerFlag {
		serve(os.Stdin, os.Stdout)
		os.Exit(0)
	}
}

// A setup is the first line of JSON from the host, and requests are the rest. Its paths are real ones.
type setup struct {
	Library, Weights, Tokenizer string
	Recipe                      recipe
	// Language is the tag of the host's.
	Language string
}

// setupID is that of the reply by which a worker says that it could not load.
const setupID = 0

type request struct {
	ID int
	// Question is what a cross-encoder reads before each text.
	Question string
	Texts    []string
	// Background work gives way to other requests, and to other programs.
	Background bool
	// Cancel drops what is left of the earlier request with this ID.
	Cancel bool
}

// A reply has a vector or a single score for each text, or a fault.
type reply struct {
	ID      int
	Results [][]float32
	Fault   *workerError
}

// A workerError is an error in English, and in the host's language.
type workerError struct{ English, Translated string }

func failure(id int, err error) reply {
	return reply{ID: id, Fault: &workerError{err.Error(), i18n.Explain(err)}}
}

func (e *workerError) Error() string { return e.English }

// In implements [i18n.Translatable].
func (e *workerError) In(l i18n.Language) string {
	if l.Tag == "" {
		return e.English
	}
	return e.Translated
}

// serve returns when the host has gone, or the model cannot be loaded.
func serve(in io.Reader, out io.Writer) {
	requests, replies := json.NewDecoder(in), json.NewEncoder(out)
	var s setup
	if requests.Decode(&s) != nil {
		return
	}
	i18n.Use(s.Language)
	n, err := loadNetwork(s)
	if err != nil {
		_ = replies.Encode(failure(setupID, err))
		return
	}
	go debug.FreeOSMemory() // the library has its own copy of the graph
	answer(requests, replies, n.run)
}

// mostLanes bounds the memory, since each lane holds the attention of a text.
const mostLanes = 8

// answer works on all requests at once, and replies to each as it is done.
func answer(requests *json.Decoder, replies *json.Encoder, run func(question, text string) ([]float32, error)) {
	count := min(runtime.GOMAXPROCS(0), mostLanes)
	foreground, background := newLanes(count, false), newLanes(count, true)
	var mu sync.Mutex
	cancels := map[int]context.CancelFunc{}
	for {
		var r request
		if requests.Decode(&r) != nil {
			return
		}
		mu.Lock()
		if cancel := cancels[r.ID]; cancel != nil {
			cancel()
		} else if !r.Cancel {
			ctx, cancel := context.WithCancel(context.Background())
			cancels[r.ID] = cancel
			go func() {
				defer cancel()
				chosen := foreground
				if r.Background {
					chosen = background
				}
				results, err := chosen.each(ctx, r.Texts, func(text string) ([]float32, error) { return run(r.Question, text) })
				done := reply{ID: r.ID, Results: results}
				if err != nil {
					done = failure(r.ID, err)
				}
				mu.Lock()
				defer mu.Unlock()
				delete(cancels, r.ID)
				_ = replies.Encode(done) // if the host has gone, so have its requests
			}()
		}
		mu.Unlock()
	}
}

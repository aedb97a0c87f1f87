package embed

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"steward/internal/embed/bert"
	"steward/internal/i18n"
)

// idleTime outlasts the pauses within a conversation's turn, and loading again takes about a second.
const idleTime = 2 * time.Minute

// A host starts a worker for a model when one is needed, and stops it when it has been idle.
type host struct {
	name  string
	setup setup
	// seen are the model's files as they were checked. Others must not be loaded under the same ID.
	seen map[string]fs.FileInfo

	mu     sync.Mutex
	link   *link // nil between workers
	calls  int
	idle   *time.Timer
	closed bool
}

func newHost(library, modelFolder string, task bert.Task) (*host, error) {
	modelFolder, err := filepath.Abs(modelFolder)
	if err != nil {
		return nil, err
	}
	f := folder(modelFolder)
	h := &host{name: f.name(), seen: map[string]fs.FileInfo{}}
	if h.setup.Library, err = realPath(library); err != nil {
		return nil, i18n.Errorf("ONNX Runtime could not be loaded: %w", err)
	}
	var weights string
	if h.setup.Recipe, weights, err = f.read(task); err != nil {
		return nil, h.unusable(err)
	}
	if h.setup.Weights, err = h.note(weights); err != nil {
		return nil, h.unusable(err)
	}
	if h.setup.Tokenizer, err = h.note(f.path("tokenizer.json")); err != nil {
		return nil, h.unusable(err)
	}
	return h, nil
}

// note remembers a file's state, and returns its real path.
func (h *host) note(path string) (string, error) {
	real, err := realPath(path)
	if err == nil {
		h.seen[real], err = os.Stat(real)
	}
	return real, err
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

func (h *host) unusable(cause error) error {
	return i18n.Errorf("the model %s cannot be used: %w", h.name, cause)
}

// ask returns a result for each of a request's texts.
func (h *host) ask(ctx context.Context, r request) ([][]float32, error) {
	if ctx.Err() != nil || len(r.Texts) == 0 {
		return nil, context.Cause(ctx)
	}
	l, err := h.acquire()
	if err != nil {
		return nil, h.unusable(err)
	}
	defer h.release()
	results, err := l.ask(ctx, r)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err := cmp.Or(h.checkFiles(), err); err != nil { // the worker reads from the weights as it goes
		return nil, h.unusable(err)
	}
	return results, nil
}

func (h *host) checkFiles() error {
	for path, then := range h.seen {
		if now, err := os.Stat(path); err != nil || now.Size() != then.Size() || !now.ModTime().Equal(then.ModTime()) {
			return i18n.Errorf("%s has changed since it was opened; restart Steward", filepath.Base(path))
		}
	}
	return nil
}

// acquire returns the link to a worker, which is kept until release. One that broke down is replaced.
func (h *host) acquire() (l *link, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		return nil, fs.ErrClosed
	}
	if h.link == nil || h.link.broken() {
		if err := h.checkFiles(); err != nil {
			return nil, err
		}
		if h.link, err = connect(h.setup); err != nil {
			return nil, err
		}
	}
	h.calls++
	return h.link, nil
}

func (h *host) release() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.calls--; h.idle == nil {
		h.idle = time.AfterFunc(idleTime, h.rest)
	} else {
		h.idle.Reset(idleTime)
	}
}

func (h *host) rest() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.calls == 0 {
		h.dismiss()
	}
}

func (h *host) dismiss() {
	if h.link != nil {
		h.link.stop()
		h.link = nil
	}
}

// Close ends the worker. Calls that are under way fail, and so do later ones.
func (h *host) Close() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed = true
	h.dismiss()
	return nil
}

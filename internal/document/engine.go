package document

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	webassembly "github.com/klippa-app/go-pdfium/experimental/wazy"
	"github.com/samyfodil/wazy"
	"github.com/samyfodil/wazy/api"

	"steward/internal/i18n"
)

const (
	maxInstances   = 2
	maxMemoryBytes = 512 << 20 // of each instance
	wasmPageBytes  = 64 << 10
	stepTimeout    = 30 * time.Second // to open a PDF, or to read one page
	readTimeout    = 5 * time.Minute
)

var (
	errClosed  = i18n.New("reading has stopped because the program is closing; try again after a restart")
	errTooSlow = i18n.New("it takes too long to read; ask for fewer pages, or print it to a new PDF")
)

// An engine runs PDFium as WebAssembly, where it sees no file but the one it is
// given, has a fixed amount of memory and can be stopped at any moment. Each
// document gets a new instance, so a bad one cannot affect the next.
type engine struct {
	cacheDir    string // empty for none
	stepTimeout time.Duration
	memoryBytes uint32

	closed   chan struct{}
	close    func()
	start    sync.Once
	compiled chan struct{} // closed once pool or err is set
	pool     pdfium.Pool
	err      error
	slots    chan struct{} // holds a token for each live instance
}

func newEngine(cacheDir string) *engine {
	closed := make(chan struct{})
	return &engine{
		cacheDir:    cacheDir,
		stepTimeout: stepTimeout,
		memoryBytes: maxMemoryBytes,
		closed:      closed,
		close:       sync.OnceFunc(func() { close(closed) }),
		compiled:    make(chan struct{}),
		slots:       make(chan struct{}, maxInstances),
	}
}

// ready waits for the one compilation, which outlives a caller that gives up.
func (e *engine) ready(ctx context.Context) (pdfium.Pool, error) {
	select {
	case <-e.closed:
		return nil, errClosed
	default:
		e.start.Do(func() { go e.serve() })
	}
	select {
	case <-e.compiled:
		return e.pool, e.err
	case <-e.closed:
		return nil, errClosed
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// serve owns the pool from its compilation until the engine is closed and idle.
func (e *engine) serve() {
	pool, release, err := e.compile(e.cacheDir)
	if err != nil && e.cacheDir != "" {
		// The cache is damaged or cannot be written. The next start fills it anew.
		_ = os.RemoveAll(e.cacheDir)
		pool, release, err = e.compile("")
	}
	if err != nil {
		e.err = cannotStart(err)
		close(e.compiled)
		return
	}
	e.pool = pool
	removeFormerEngine(e.cacheDir)
	close(e.compiled)

	<-e.closed
	for range maxInstances {
		e.slots <- struct{}{}
	}
	release()
}

// removeFormerEngine frees the tens of megabytes that an earlier release had wazero compile.
func removeFormerEngine(cacheDir string) {
	entries, _ := os.ReadDir(cacheDir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "wazero-") {
			_ = os.RemoveAll(filepath.Join(cacheDir, entry.Name()))
		}
	}
}

// compile uses wazy, a fork of wazero whose code can always be stopped. Asking that of wazero triples the time.
func (e *engine) compile(cacheDir string) (pool pdfium.Pool, release func(), err error) {
	cache := wazy.NewCompilationCache()
	if cacheDir != "" {
		if cache, err = wazy.NewCompilationCacheWithDir(cacheDir); err != nil {
			return nil, nil, err
		}
	}
	ctx := api.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0))
	ownMemory := api.MemoryAllocatorFunc(func(_, _ uint64) api.LinearMemory { return new(memory) })
	pool, err = webassembly.Init(webassembly.Config{
		Context:  api.WithMemoryAllocator(ctx, ownMemory),
		MaxTotal: maxInstances,
		FSConfig: wazy.NewFSConfig(), // nil would mount the whole disk
		Stdout:   io.Discard,
		Stderr:   io.Discard,
		RuntimeConfig: wazy.NewRuntimeConfig().
			WithCoreFeatures(api.CoreFeaturesV2 | api.CoreFeatureExceptionHandling).
			WithMemoryLimitPages(e.memoryBytes / wasmPageBytes).
			WithCompilationCache(cache),
	})
	if err != nil {
		return nil, nil, errors.Join(err, cache.Close(ctx))
	}
	return pool, func() { _ = errors.Join(pool.Close(), cache.Close(ctx)) }, nil
}

// A memory belongs to one instance, and then to the garbage collector. The runtime's own would
// pass to the next instance while an abandoned task may still write to it.
type memory []byte

func (m *memory) Reallocate(size uint64) []byte {
	*m = slices.Grow(*m, int(size)-len(*m))[:size]
	return *m
}

func (*memory) Free() {}

func cannotStart(err error) error {
	return i18n.Errorf("the PDF reader could not start (%w); free some memory and restart the program", err)
}

// A task works on an instance, and calls progress after each step.
type task[T any] func(instance pdfium.Pdfium, progress func()) (T, error)

// run gives a task its own instance, and abandons both when ctx ends or the task stalls.
func run[T any](ctx context.Context, e *engine, work task[T]) (T, error) {
	var none T
	pool, err := e.ready(ctx)
	if err != nil {
		return none, err
	}
	select {
	case e.slots <- struct{}{}:
		defer func() { <-e.slots }()
	case <-e.closed:
		return none, errClosed
	case <-ctx.Done():
		return none, ctx.Err()
	}
	instance, err := pool.GetInstanceWithContext(context.WithoutCancel(ctx))
	if err != nil {
		return none, cannotStart(err)
	}
	// Unlike Close, Kill runs no more of PDFium, so it cannot hang.
	defer func() { _ = instance.Kill() }()

	stalled := time.NewTimer(e.stepTimeout)
	defer stalled.Stop()
	var (
		result  T
		workErr error
		done    = make(chan struct{})
	)
	go func() {
		defer close(done)
		defer func() {
			if recover() != nil {
				workErr = errDamaged
			}
		}()
		result, workErr = work(instance, func() { stalled.Reset(e.stepTimeout) })
	}()
	select {
	case <-done:
		return result, workErr
	case <-stalled.C:
		return none, errTooSlow
	case <-time.After(readTimeout):
		return none, errTooSlow
	case <-e.closed:
		return none, errClosed
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

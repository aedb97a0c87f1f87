// Package browser drives the installed Edge, Chrome or Chromium, and holds its requests to the address rules.
//
// A [Seat] is one conversation's place in the browser, and a [Page] is its tab held to the sites that were approved.
// Errors are clauses for the user or the model.
package browser

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"steward/internal/i18n"
	"steward/internal/netguard"
)

// patience is how long a page or the browser may take to answer.
const patience = 20 * time.Second

const defaultGrace = 2 * time.Second

var errHung = i18n.Errorf("the page did not answer within 20 seconds%s",
	i18n.ForModel("; if it is not just slow, close its tab or open a new one"))

// Rules say where the browser may connect, as a [netguard.Guard] does.
type Rules interface {
	http.RoundTripper
	Dial(ctx context.Context, network, hostPort string) (net.Conn, error)
	Check(ctx context.Context, address *url.URL) error
}

// Options say which browser to drive.
type Options struct {
	// Folder holds Steward's own profiles.
	Folder string
	// Program is the browser to start. Without one, it is the first that is installed.
	Program  string
	Headless bool
	// Attach is true to work in the user's own browser, which keeps its data in one of UserFolders.
	Attach      bool
	UserFolders []string
	// Rules returns those that hold by now.
	Rules func() Rules
	// Grace, if set, is how long a step waits for a request that its page has announced, or for a page's images and frames.
	Grace time.Duration
	// Patience, if set, is how long a page may take to answer while it is read.
	Patience time.Duration
}

// A Browser is started when it is first needed, and again after it was closed. It is safe for concurrent use.
type Browser struct {
	options func() (Options, error)
	// starting is held by whoever starts or stops the browser.
	starting chan struct{}

	mu    sync.Mutex
	run   *run
	seats map[string]*tab
	// numbered counts the tabs of all runs, so that no number is used twice.
	numbered int
	// opening counts the tabs that are about to be opened.
	opening int
}

// New returns a browser that asks for its options each time that it starts.
func New(options func() (Options, error)) *Browser {
	return &Browser{options: options, starting: make(chan struct{}, 1), seats: map[string]*tab{}}
}

// running returns nil unless the browser is up.
func (b *Browser) running() *run {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.run == nil || b.run.root.ctx.Err() != nil {
		return nil
	}
	return b.run
}

func (b *Browser) start(ctx context.Context) (*run, error) {
	select {
	case b.starting <- struct{}{}:
		defer func() { <-b.starting }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if r := b.running(); r != nil {
		return r, nil
	}
	b.stop()
	options, err := b.options()
	if err != nil {
		return nil, err
	}
	r := newRun(b, options)
	begin := r.launch
	if options.Attach {
		begin = r.attach
	}
	if err := begin(ctx); err != nil {
		r.stop()
		return nil, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.run = r
	return r, nil
}

// Close ends Steward's browser, which first saves its cookies. The user's own is only let go.
func (b *Browser) Close() {
	b.starting <- struct{}{}
	defer func() { <-b.starting }()
	b.stop()
}

// retire ends a run that has crashed, or whose last window was closed, so that another Steward can use the profile.
func (b *Browser) retire(r *run) {
	b.starting <- struct{}{}
	defer func() { <-b.starting }()
	b.mu.Lock()
	unwanted := b.run == r && b.opening == 0
	b.mu.Unlock()
	r.mu.Lock()
	windowless := len(r.tabs) == 0 && !r.Headless && !r.Attach
	r.mu.Unlock()
	if unwanted && (windowless || r.root.ctx.Err() != nil) {
		b.stop()
	}
}

func (b *Browser) stop() {
	b.mu.Lock()
	r := b.run
	b.run = nil
	b.mu.Unlock()
	if r != nil {
		r.stop()
	}
}

// Site returns the origin of a web address, and "" for any other.
func Site(address string) string {
	// Only the host matters, and a browser lets through paths that Go does not.
	scheme, rest, _ := strings.Cut(address, "://")
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		rest = rest[:end]
	}
	parsed, err := url.Parse(scheme + "://" + rest)
	if err != nil || parsed.Hostname() == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return ""
	}
	return netguard.Origin(parsed)
}

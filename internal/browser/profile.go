package browser

import (
	"context"
	"errors"
	"maps"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"

	"steward/internal/i18n"
)

// Show brings Steward's browser to the front, with an empty tab if it has none, so that the user can log in ahead of a task.
func (b *Browser) Show(ctx context.Context) error {
	if options, err := b.options(); err != nil {
		return err
	} else if options.Headless {
		return errHeadless
	}
	r, err := b.start(ctx)
	if err != nil {
		return err
	}
	r.mu.Lock()
	tabs := slices.SortedFunc(maps.Values(r.tabs), byNumber)
	r.mu.Unlock()
	if len(tabs) > 0 {
		return tabs[len(tabs)-1].show(ctx)
	}
	_, err = b.newTab(ctx)
	return err
}

// Clear closes Steward's browser, and deletes its profiles with their logins and history.
func (b *Browser) Clear() error {
	b.starting <- struct{}{}
	defer func() { <-b.starting }()
	b.stop()
	options, err := b.options()
	if err != nil {
		return err
	}
	unlock, err := lock(options.Folder)
	if err != nil {
		return err
	}
	defer unlock()
	entries, err := os.ReadDir(options.Folder)
	for _, entry := range entries {
		if entry.Name() != lockName {
			err = errors.Join(err, os.RemoveAll(filepath.Join(options.Folder, entry.Name())))
		}
	}
	if err != nil {
		return i18n.Errorf("not all of the browser's profile could be deleted: %w", err)
	}
	return nil
}

// Try starts a program with no window, no network and a throw-away profile, and returns the name that it gives itself.
func Try(ctx context.Context, program string) (string, error) {
	folder, err := os.MkdirTemp("", "steward-browser")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	r := newRun(New(nil), Options{Folder: folder, Program: program, Headless: true, Rules: func() Rules { return nowhere{} }})
	defer r.stop()
	if err := r.launch(ctx); err != nil {
		return "", err
	}
	version, err := cdp.Call(ctx, r.root, cdpbrowser.GetVersion, cdp.Empty{})
	return version.Product, err
}

// nowhere are the [Rules] that allow nothing.
type nowhere struct{}

func (nowhere) RoundTrip(*http.Request) (*http.Response, error) { return nil, errors.ErrUnsupported }

func (nowhere) Dial(context.Context, string, string) (net.Conn, error) {
	return nil, errors.ErrUnsupported
}

func (nowhere) Check(context.Context, *url.URL) error { return errors.ErrUnsupported }

package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/runtime"

	"steward/internal/i18n"
	"steward/internal/phrase"
)

// stalled is how long a download may take to begin, and then to get any further.
const stalled = time.Minute

// aDownload is what a [Guard] awaits once a server has sent an attachment, so that the action's own result tells of it.
const aDownload = "download"

var errNoDownload = i18n.Errorf("no download began%s", i18n.ForModel("; look at the page, and click what leads to the file itself"))

// A Download is the one file that a tab is allowed to fetch. The browser takes one at a time. The run's mutex guards its fields.
type Download struct {
	page   *Page
	folder string
	limit  int64
	// moves is the tab's count when the download was expected.
	moves    int
	began    cdpbrowser.EventDownloadWillBegin
	progress cdpbrowser.EventDownloadProgress
}

// Expect allows the tab's next download, of at most limit bytes, until [Download.Close].
func (p *Page) Expect(ctx context.Context, limit int64) (*Download, error) {
	r := p.tab.run
	d := &Download{page: p, limit: limit, folder: filepath.Join(r.Folder, "arriving")}
	if !r.await(ctx, stalled, func() bool {
		if r.download == nil {
			r.download, d.moves = d, p.tab.moves
		}
		return r.download == d
	}) {
		return nil, cmp.Or(ctx.Err(), i18n.New("the browser is busy with another download; try again later"))
	}
	err := os.MkdirAll(d.folder, 0o700)
	if err == nil {
		err = r.enforce(ctx)
	}
	if err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// Close cancels what is unfinished, and leaves nothing behind.
func (d *Download) Close() {
	r := d.page.tab.run
	r.mu.Lock()
	began, running := d.began, d.began.GUID != "" && !d.ended()
	r.mu.Unlock()
	if running {
		post(r.root, cdpbrowser.CancelDownload, cdpbrowser.CancelDownloadParams{GUID: began.GUID})
		r.await(r.root.ctx, patience/10, d.ended)
	}
	_ = os.RemoveAll(d.folder) // or else the next download's Close does
	r.change(func() { r.download = nil })
	_ = r.enforce(r.root.ctx) // it fails only once the browser is gone
}

func (d *Download) ended() bool {
	return d.progress.State == "completed" || d.progress.State == "canceled"
}

// Begin waits for the download that an action has set off. A blob that the page opens in a new tab is made one.
func (d *Download) Begin(ctx context.Context, g *Guard) error {
	t, r := d.page.tab, d.page.tab.run
	for {
		var began, elsewhere bool
		var blob string
		var err error
		came := r.await(ctx, stalled/2, func() bool {
			began, err, blob, g.blob = d.began.GUID != "", t.blocked(), g.blob, ""
			elsewhere = t.moves > d.moves && t.phase == idle
			return began || err != nil || blob != "" || g.blocked || elsewhere
		})
		switch {
		case began:
			return nil
		case came && blob != "":
			save := g.script(`function (href) { Object.assign(document.createElement("a"), { href, download: "" }).click() }`)
			href, _ := json.Marshal(blob) // of a string
			save.Arguments, save.UserGesture = []*runtime.CallArgument{{Value: href}}, new(true)
			if _, err := cdp.Call(ctx, g.session, runtime.CallFunctionOn, save); err != nil {
				return err
			}
			r.dismiss(t.showing(blob))
		case elsewhere: // a page that only thanks the user often starts it after a moment
			if r.await(ctx, patience/4, func() bool { return d.began.GUID != "" }) {
				return nil
			}
			fallthrough
		default:
			return cmp.Or(ctx.Err(), err, errNoDownload)
		}
	}
}

// showing returns a tab that t has just opened for an address, or nil.
func (t *tab) showing(address string) *tab {
	t.run.mu.Lock()
	defer t.run.mu.Unlock()
	for _, other := range t.run.tabs {
		if other.opener == t.id && !other.introduced && (other.address == address || Site(other.address) == "") {
			return other
		}
	}
	return nil
}

// Save waits for the end of the download, and hands its content to receive, with the address that it came from.
func (d *Download) Save(ctx context.Context, receive func(origin string, content io.Reader) error) error {
	r := d.page.tab.run
	var progress cdpbrowser.EventDownloadProgress
	for progress.State != "completed" {
		moved := r.await(ctx, stalled, func() bool {
			changed := d.progress != progress
			progress = d.progress
			return changed
		})
		switch {
		case max(progress.TotalBytes, progress.ReceivedBytes) > float64(d.limit):
			return i18n.Errorf("the download is larger than the limit of %s", phrase.Bytes(d.limit))
		case !moved || progress.State == "canceled":
			return cmp.Or(ctx.Err(), i18n.New("the download broke off"))
		}
	}
	file, err := os.Open(filepath.Join(d.folder, filepath.Base(progress.GUID)))
	if err != nil {
		return err
	}
	defer file.Close()
	origin := d.page.tab.content.passwords.HideIn(d.began.URL)
	if Site(origin) == "" { // a script made it
		origin = d.page.URL()
	}
	return receive(origin, file)
}

// downloadBegins gives a download to the tab that expects one, and refuses any other.
func (r *run) downloadBegins(event cdpbrowser.EventDownloadWillBegin) {
	r.change(func() {
		t, popup := r.behind(event.FrameID)
		if t != nil && t.guard != nil {
			delete(t.guard.awaited, aDownload)
		}
		if popup != nil { // the browser closes it
			popup.introduced = true
		}
		if d := r.download; d != nil && d.page.tab == t && d.began.GUID == "" {
			d.began = event
			return
		}
		if r.Attach && r.download == nil && (t == nil || t.guard == nil && !r.claimed[t.id]) { // it is the user's
			return
		}
		if t != nil {
			t.notify(`The page began a download, which was not approved, and was stopped. To save it, click with interact_element and "save_as".`)
		}
		go post(r.root, cdpbrowser.CancelDownload, cdpbrowser.CancelDownloadParams{GUID: event.GUID})
	})
}

func (r *run) downloadMoves(event cdpbrowser.EventDownloadProgress) {
	r.change(func() {
		if d := r.download; d != nil && d.began.GUID == event.GUID {
			d.progress = event
		}
	})
}

// responded has a file that the browser would show, such as a PDF, downloaded instead, if one is expected.
func (r *run) responded(event fetch.EventRequestPaused) {
	var kind, disposition string
	headers := slices.DeleteFunc(event.ResponseHeaders, func(h *fetch.HeaderEntry) bool {
		switch strings.ToLower(h.Name) {
		case "content-type":
			kind = strings.ToLower(h.Value)
		case "content-disposition":
			disposition = strings.ToLower(h.Value)
			return true
		}
		return false
	})
	r.mu.Lock()
	t, popup := r.behind(event.FrameID)
	expected := r.download != nil && r.download.page.tab == t && r.download.began.GUID == ""
	if t != nil && t.guard != nil && strings.HasPrefix(disposition, "attachment") {
		t.guard.awaited[aDownload] = true
	}
	r.mu.Unlock()
	isFile := kind != "" && !strings.Contains(kind, "html")
	// A frame may show a picture that has nothing to do with the click.
	meant := expected && (popup != nil || event.FrameID == t.top() || strings.Contains(kind, "pdf"))
	if !meant || !isFile || event.ResponseStatusCode != http.StatusOK {
		go post(r.root, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: event.RequestID})
		return
	}
	go post(r.root, fetch.ContinueResponse, fetch.ContinueResponseParams{
		RequestID: event.RequestID, ResponseCode: event.ResponseStatusCode,
		ResponseHeaders: append(headers, &fetch.HeaderEntry{Name: "Content-Disposition", Value: "attachment"}),
	})
}

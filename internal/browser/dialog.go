package browser

import (
	"context"
	"fmt"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"steward/internal/i18n"
	"steward/protocol"
)

// A Dialog is one that a page's script opened, and that holds the page up.
type Dialog struct {
	// Kind is alert, confirm, prompt or beforeunload.
	Kind    string
	Message string
	// Site is that of the frame which opened it.
	Site string
}

// Target describes the dialog on a card.
func (d Dialog) Target() string {
	if d.Kind == "beforeunload" { // whose message browsers leave out
		return i18n.Text("“Leave the page? Changes may not be saved.”")
	}
	return fmt.Sprintf("“%.300s”", d.Message)
}

// ErrNoDialog means that there is none to answer.
var ErrNoDialog = i18n.Errorf("no dialog is open%s", i18n.ForModel("; answer one only after a result has told of it"))

// Dialog returns the one that is open, or nil.
func (p *Page) Dialog() *Dialog {
	p.tab.run.mu.Lock()
	defer p.tab.run.mu.Unlock()
	return p.tab.dialog
}

// Answer closes the dialog, if it is still the one that was approved. The text is for a prompt.
func (p *Page) Answer(ctx context.Context, accept bool, text string) error {
	t, dialog := p.tab, p.Dialog()
	if dialog == nil {
		return ErrNoDialog
	}
	names := func(send protocol.Send) bool { return send.Target == dialog.Target() && Site(send.URL) == dialog.Site }
	if !slices.ContainsFunc(p.Approved, names) || dialog.Kind != "alert" && accept && !p.Approved[0].Apart {
		return i18n.New("another dialog has taken the place of the one that was approved")
	}
	answer := page.HandleJavaScriptDialogParams{Accept: accept, PromptText: text}
	if _, err := cdp.Call(ctx, t.session, page.HandleJavaScriptDialog, answer); err != nil {
		return err
	}
	t.run.await(ctx, patience, func() bool { return t.dialog != dialog || t.session.ctx.Err() != nil })
	t.settle(ctx)
	return ctx.Err()
}

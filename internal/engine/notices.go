package engine

import (
	"log"
	"log/slog"
	"slices"
	"time"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/store"
	"steward/protocol"
)

// tendEvery is how soon the window notices what another process left behind.
const tendEvery = 2 * time.Second

// notify tells the user of something that no task's receipt can: at once on standard
// error, and on the window's desk until it is dismissed there.
func (e *Engine) notify(notice protocol.Notice) {
	log.Print(phrase.Printable(notice.Text))
	if err := store.Post(e.home, notice); err != nil {
		slog.Error("cannot keep a notice for the window", "cause", err)
	}
	e.noticesChanged()
}

func (e *Engine) noticesChanged() {
	select {
	case e.noticeNews <- struct{}{}:
	default:
	}
}

// DismissNotice takes a notice off the desk.
func (e *Engine) DismissNotice(id string) error {
	defer e.noticesChanged()
	return store.Dismiss(e.home, id)
}

// Doze stops the engine from looking for the work of other processes while there is none.
// It is for a front end that stays, to call once.
func (e *Engine) Doze() {
	if err := e.ledger.Doze(); err != nil {
		slog.Warn("cannot watch for other processes, and so will poll", "cause", err)
	}
}

// Tend recovers from the death of other processes until the engine closes, so that their
// half-made changes do not wait for the next start. It calls noticed when the desk has other notices.
func (e *Engine) Tend(noticed func()) {
	e.background.Go(func() {
		var shown []protocol.Notice
		for glances := e.ledger.Glances(e.ctx, tendEvery); ; {
			posted := false // such as by a recovery that failed, which must not be tried again at once
			select {
			case <-e.ctx.Done():
				return
			case <-e.noticeNews:
				posted = true
			case <-glances:
			}
			if gone, _ := e.ledger.Gone(); len(gone) > 0 && !posted {
				e.exclusive.Lock()
				err := e.recoverAll()
				e.exclusive.Unlock()
				if err != nil && e.ctx.Err() == nil {
					e.notify(protocol.Notice{Text: i18n.Explain(err), Warning: true})
				}
			}
			notices, _ := store.Notices(e.home) // Desk reports the same error
			if !slices.EqualFunc(shown, notices, func(a, b protocol.Notice) bool { return a.ID == b.ID }) {
				shown = notices
				noticed()
			}
		}
	})
}

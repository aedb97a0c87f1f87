//go:build desktop || dev

package main

import (
	"context"
	"os"
	"sync/atomic"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"steward/internal/config"
	"steward/internal/desktop"
	"steward/internal/engine"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/presence"
	"steward/protocol"
)

// background is what keeps Steward at hand while its window is not in front.
type background struct {
	keeper atomic.Pointer[presence.Keeper]
	tray   tray
	hotkey presence.Hotkey
	// news has a token when the tray's menu or a notification may be out of date.
	news                  chan struct{}
	quitOnClose, quitting atomic.Bool
}

// stay sets up the tray and the hotkey, which last until open ends.
func (a *App) stay(open context.Context, window presence.Window, hidden bool) {
	b := &a.background
	b.hotkey.Pressed = func() { a.serve(desktop.Compose) }
	keeper := presence.New(window, hidden)
	b.keeper.Store(keeper)
	b.tray.summon, b.tray.quit = a.summon, a.quit
	b.tray.present = func(present bool) {
		keeper.SetTray(present)
		a.relabel()
		runtime.EventsEmit(a.ctx, "background")
	}
	go b.tray.run(open)
	go func() {
		for range b.news {
			e := a.engine()
			desk, _ := e.Desk() // the window reports the same error
			b.tray.label(desk.Cards, nextReminder(e))
			e.TidyNotifications()
		}
	}()
}

// stayWith goes on with an engine, whose settings may be those of a backup.
func (a *App) stayWith(e *engine.Engine) {
	b := &a.background
	e.AnswerNotifications(command(desktop.Hidden), func(conversation string) { a.summon(protocol.Summons{Conversation: conversation}) })
	chosen, _ := e.Background() // the window reports the same error
	b.quitOnClose.Store(chosen.QuitOnClose)
	if desktop.HasHotkeys {
		_, _ = b.hotkey.Use(chosen.Hotkey) // Settings says why it does not work
	}
	b.keeper.Load().Repeat()
	a.relabel()
}

func nextReminder(e *engine.Engine) string {
	reminders, err := e.Reminders()
	if err != nil {
		return "" // their page says why
	}
	if len(reminders.Upcoming) == 0 {
		return i18n.Text("No reminders")
	}
	next := reminders.Upcoming[0]
	return i18n.Sprintf("Next: %s (%s)", phrase.Clip(next.Reminder.Message, maxInMenu), phrase.Time(next.Next))
}

func (a *App) relabel() {
	select {
	case a.background.news <- struct{}{}:
	default:
	}
}

func (a *App) deskChanged() {
	runtime.EventsEmit(a.ctx, "desk")
	a.relabel()
}

// command starts this program on this data folder, whatever the environment.
func command(request desktop.Request) []string {
	self, _ := os.Executable() // Windows and Linux always know
	words := []string{self, "--" + string(request)}
	if anchor, err := config.Anchor(); err == nil && config.Fixed() == protocol.FixedByVariable {
		words = append(words, "--home", anchor)
	}
	return words
}

func (a *App) serve(request desktop.Request) {
	switch request {
	case desktop.Show, desktop.Compose:
		a.summon(protocol.Summons{Compose: request == desktop.Compose})
	case desktop.Quit:
		a.quit()
	}
}

// summon brings the window to the front. The page may still be loading.
func (a *App) summon(summons protocol.Summons) {
	a.background.keeper.Load().Show()
	go func() {
		<-a.drawn
		runtime.EventsEmit(a.ctx, "summons", summons)
	}()
}

func (a *App) quit() {
	a.background.quitting.Store(true)
	runtime.Quit(a.ctx)
}

// closeToTray reports whether the window that the user is closing goes to the tray.
// It waits for nothing, since Windows calls it on the window's own thread.
func (a *App) closeToTray() bool {
	b := &a.background
	keeper := b.keeper.Load()
	if b.quitting.Load() || b.quitOnClose.Load() || keeper == nil || !keeper.HasTray() {
		return false
	}
	go func() {
		keeper.Hide()
		a.explainTray()
	}()
	return true
}

// explainTray says once where Steward went.
func (a *App) explainTray() {
	e := a.engine()
	if chosen, err := e.Background(); err != nil || chosen.Explained {
		return
	}
	_ = e.ChangeBackground(func(b *config.Background) { b.Explained = true }) // at worst, it is said again
	title := i18n.Text("Steward is still running")
	message := i18n.Text("It waits in the tray, so that reminders and routines go on. To quit, use its icon's menu.")
	if e.Announce(a.ctx, title, message) != nil {
		_, _ = runtime.MessageDialog(a.ctx, runtime.MessageDialogOptions{Type: runtime.InfoDialog, Title: title, Message: message})
	}
}

//revive:disable:exported // see App

// Background asks the system afresh, and tries again for a hotkey that was taken.
func (a *App) Background() (protocol.Background, error) {
	chosen, err := a.engine().Background()
	if err != nil {
		return protocol.Background{}, err
	}
	state := protocol.Background{
		Tray: a.background.keeper.Load().HasTray(), CloseToTray: !chosen.QuitOnClose, Command: desktop.CommandLine(command(desktop.Compose)),
	}
	state.Login, err = desktop.AtLogin(command(desktop.Hidden))
	state.LoginProblem = problem(err)
	if desktop.HasHotkeys {
		state.Hotkey, err = a.background.hotkey.Use(chosen.Hotkey)
		state.HotkeyProblem = problem(err)
	}
	return state, nil
}

func (a *App) SetCloseToTray(on bool) error {
	err := a.engine().ChangeBackground(func(b *config.Background) { b.QuitOnClose = !on })
	if err == nil {
		a.background.quitOnClose.Store(!on)
	}
	return err
}

func (a *App) SetStartAtLogin(on bool) error {
	if on {
		return refusal(desktop.StartAtLogin(command(desktop.Hidden)))
	}
	return refusal(desktop.StopAtLogin())
}

// SetHotkey stores only keys that work. With "" they are the default ones, which stay chosen even if they are taken.
func (a *App) SetHotkey(keys string) error {
	tidied, err := a.background.hotkey.Use(keys)
	if keys == "" {
		tidied = ""
	} else if err != nil {
		return refusal(err)
	}
	return a.engine().ChangeBackground(func(b *config.Background) { b.Hotkey = tidied })
}

// Focused says that the user has turned to the window.
func (a *App) Focused() { a.background.keeper.Load().Taken() }

func problem(err error) string {
	if err == nil {
		return ""
	}
	return phrase.Sentence(i18n.Explain(err))
}

func refusal(err error) error {
	if err == nil {
		return nil
	}
	return protocol.Errorf(protocol.CodeInvalid, "%s", problem(err))
}

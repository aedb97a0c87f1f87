//go:build desktop || dev

package main

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"steward/internal/engine"
	"steward/internal/i18n"
	"steward/protocol"
)

// App is all that the webview can call. Its methods forward to the engine's, which document them.
type App struct {
	// current changes when a backup is restored or the data moves.
	current atomic.Pointer[engine.Engine]
	// moving is held while the data moves, so that calls wait for the next engine.
	moving sync.RWMutex
	ctx    context.Context
	// cancelTransfer ends the backup, restore or move that is running.
	cancelTransfer atomic.Pointer[context.CancelFunc]
	download       download
	// cancelSlash ends the latest slash command.
	cancelSlash atomic.Pointer[context.CancelFunc]
	// drawn is closed once the window has drawn itself, by shown.
	drawn chan struct{}
	shown func()

	background background
}

func newApp(e *engine.Engine) *App {
	a := &App{drawn: make(chan struct{})}
	a.shown = sync.OnceFunc(func() { close(a.drawn) })
	a.background.news = make(chan struct{}, 1)
	a.current.Store(e)
	return a
}

func (a *App) engine() *engine.Engine {
	a.moving.RLock()
	defer a.moving.RUnlock()
	return a.current.Load()
}

func (a *App) close() {
	a.background.tray.remove()
	a.CancelTransfer()
	_ = a.engine().Close() // the window is gone, and no one is left to tell
}

func (a *App) giveUp(cause error) {
	a.background.quitting.Store(true)
	giveUp(a.ctx, cause)
}

// follow pushes each event to the webview, and word of each change to the desk, until e closes.
func (a *App) follow(ctx context.Context, e *engine.Engine) {
	events := e.Watch(ctx)
	e.Doze()
	e.FollowReminders(a.deskChanged)
	a.stayWith(e)
	e.FireReminders(nil)
	e.Tend(func() { runtime.EventsEmit(ctx, "desk") })
	e.KeepLibrary(a.drawn, func() { runtime.EventsEmit(ctx, "library") })
	e.FollowMCP(func() { runtime.EventsEmit(ctx, "mcp") })
	e.FollowSpeech(func(news protocol.Speech) { runtime.EventsEmit(ctx, "speech", news) })
	e.FollowRoutines(func() { runtime.EventsEmit(ctx, "routines") })
	e.FireTriggers()
	e.Warm()
	for event, err := range events {
		if err != nil {
			a.giveUp(err)
			return
		}
		runtime.EventsEmit(ctx, "event", event)
		switch event.Body.(type) {
		case protocol.CardOpened, protocol.CardDecided, protocol.ReminderFired:
			a.deskChanged()
		}
	}
}

//revive:disable:exported // see App

func (a *App) Setup() (protocol.Setup, error) { return a.speak(a.engine().Setup()) }

func (a *App) SavePreferences(p protocol.Preferences) (protocol.Setup, error) {
	setup, err := a.engine().SavePreferences(p)
	if err == nil {
		a.dressFrame(p.Theme)
	}
	return a.speak(setup, err)
}

func (a *App) SaveConnection(c protocol.Connection) (protocol.Setup, error) {
	return a.engine().SaveConnection(c)
}

func (a *App) SaveFallbacks(f []protocol.Fallback) (protocol.Setup, error) {
	return a.engine().SaveFallbacks(f)
}

func (a *App) TestConnection(c protocol.Connection) error { return a.engine().TestConnection(a.ctx, c) }

func (a *App) ListModels(c protocol.Connection) ([]string, error) {
	return a.engine().ListModels(a.ctx, c)
}

func (a *App) FindLocalServers() []protocol.LocalServer { return a.engine().FindLocalServers(a.ctx) }

func (a *App) GrantFolder(path string) (protocol.Setup, error) { return a.engine().GrantFolder(path) }

func (a *App) RevokeFolder(path string) (protocol.Setup, error) { return a.engine().RevokeFolder(path) }

// MarkLocalOnly says whether a folder never leaves this PC.
func (a *App) MarkLocalOnly(path string, marked bool) (protocol.Setup, error) {
	return a.engine().MarkLocalOnly(path, marked)
}

// PickFolder returns "" if the picker is cancelled. It grants nothing.
func (a *App) PickFolder() (string, error) {
	return runtime.OpenDirectoryDialog(a.ctx, runtime.OpenDialogOptions{Title: i18n.Text("Choose a folder"), CanCreateDirectories: true})
}

func (a *App) Conversations() ([]protocol.Conversation, error) { return a.engine().Conversations() }

func (a *App) Events(conversation string, after int64) ([]protocol.Event, error) {
	return a.engine().Events(conversation, after)
}

func (a *App) Submit(s protocol.Submission) (protocol.Started, error) { return a.engine().Submit(s) }

func (a *App) RunSample() (protocol.Started, error) { return a.engine().RunSample() }

func (a *App) Resume(task string) (protocol.Started, error) { return a.engine().Resume(task) }

func (a *App) Stop(task string) error { return a.engine().Stop(task) }

func (a *App) Undo(task string) (protocol.Reversal, error) { return a.engine().Undo(task) }

func (a *App) Redo(task string) (protocol.Reversal, error) { return a.engine().Redo(task) }

func (a *App) UndoRest(task string) (protocol.Reversal, error) { return a.engine().UndoRest(task) }

func (a *App) RedoRest(task string) (protocol.Reversal, error) { return a.engine().RedoRest(task) }

func (a *App) History(offset, limit int) (protocol.History, error) {
	return a.engine().History(offset, limit)
}

func (a *App) Sent(query protocol.SentQuery) (protocol.Sent, error) { return a.engine().Sent(query) }

func (a *App) Changes(task string) ([]protocol.Effect, error) { return a.engine().Changes(task) }

func (a *App) Vault(query protocol.VaultQuery) (protocol.Vault, error) {
	return a.engine().Vault(query)
}

func (a *App) RestoreFromVault(ids []string) ([]protocol.Effect, error) {
	return a.engine().RestoreFromVault(ids)
}

func (a *App) PurgeFromVault(ids []string) error { return a.engine().PurgeFromVault(ids) }

func (a *App) SetVaultCaps(caps protocol.VaultCaps) error { return a.engine().SetVaultCaps(caps) }

func (a *App) Desk() (protocol.Desk, error) { return a.engine().Desk() }

func (a *App) Decide(answer protocol.Answer) error { return a.engine().Decide(answer) }

func (a *App) TouchCard(id string) (protocol.Deadline, error) { return a.engine().TouchCard(id) }

func (a *App) SetVisible(visible bool) {
	a.background.keeper.Load().SetDrawn(visible)
	a.shown()
}

func (a *App) DismissAlarm(id string) error { return a.engine().DismissAlarm(id) }

func (a *App) OpenPath(path string) error { return a.engine().OpenPath(path) }

func (a *App) ShowInFolder(path string) error { return a.engine().ShowInFolder(path) }

func (a *App) OpenLink(address string) error { return a.engine().OpenLink(address) }

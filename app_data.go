//go:build desktop || dev

package main

import (
	"context"
	"errors"
	"os"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"steward/internal/engine"
	"steward/internal/i18n"
	"steward/protocol"
)

//revive:disable:exported // see App

func (a *App) Data() (protocol.Data, error) { return a.engine().Data() }

func (a *App) DismissNotice(id string) error { return a.engine().DismissNotice(id) }

// PickNewBackup returns "" if the picker is cancelled.
func (a *App) PickNewBackup() (string, error) {
	home, _ := os.UserHomeDir() // or the picker begins in the current folder, which may be the program's own
	return runtime.SaveFileDialog(a.ctx, runtime.SaveDialogOptions{
		Title: i18n.Text("Back up to"), DefaultDirectory: home, DefaultFilename: engine.BackupName(), CanCreateDirectories: true,
	})
}

// PickBackup returns "" if the picker is cancelled.
func (a *App) PickBackup() (string, error) {
	return runtime.OpenFileDialog(a.ctx, runtime.OpenDialogOptions{Title: i18n.Text("Choose a backup"), Filters: []runtime.FileFilter{
		{DisplayName: i18n.Text("Backups"), Pattern: "*.gz;*.tgz"}, {DisplayName: i18n.Text("All files"), Pattern: "*"},
	}})
}

// BackUp returns nil if it is cancelled.
func (a *App) BackUp(path string) (*protocol.Backup, error) {
	ctx, cancel := a.transfer()
	defer cancel()
	made, err := a.engine().BackUp(ctx, path, a.showProgress)
	if errors.Is(err, context.Canceled) {
		return nil, nil
	}
	return &made, err
}

// Restore returns false if it is cancelled.
func (a *App) Restore(path string) (bool, error) {
	ctx, cancel := a.transfer()
	defer cancel()
	return a.carryOn(a.engine().Restore(ctx, path, a.showProgress))
}

func (a *App) DataDestination(chosen string) (string, error) {
	return a.engine().DataDestination(chosen)
}

// MoveData returns false if it is cancelled.
func (a *App) MoveData(chosen string) (bool, error) {
	ctx, cancel := a.transfer()
	defer cancel()
	a.moving.Lock()
	defer a.moving.Unlock()
	return a.carryOn(a.current.Load().MoveData(ctx, chosen, a.showProgress))
}

// carryOn goes on with the engine that a restore or move has left, and reports whether that was done.
func (a *App) carryOn(next *engine.Engine, err error) (bool, error) {
	if next == nil {
		a.giveUp(err)
	} else if a.current.Swap(next) != next {
		go a.follow(a.ctx, next)
	}
	if errors.Is(err, context.Canceled) {
		return false, nil
	}
	return err == nil, err
}

// CancelTransfer ends a backup, restore or move, unless it is as good as done.
func (a *App) CancelTransfer() {
	if cancel := a.cancelTransfer.Load(); cancel != nil {
		(*cancel)()
	}
}

func (a *App) transfer() (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(a.ctx)
	a.cancelTransfer.Store(&cancel)
	return ctx, cancel
}

func (a *App) showProgress(p protocol.Progress) { runtime.EventsEmit(a.ctx, "progress", p) }

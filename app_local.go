//go:build desktop || dev

package main

import (
	"context"
	"errors"
	"sync"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"steward/internal/i18n"
	"steward/protocol"
)

// A download is the window's one download of a model. A new one takes its place.
type download struct {
	running sync.Mutex
	mu      sync.Mutex
	cancel  context.CancelFunc
}

// replace cancels the download, and keeps the means to cancel the next.
func (d *download) replace(next context.CancelFunc) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.cancel != nil {
		d.cancel()
	}
	d.cancel = next
}

//revive:disable:exported // see App

func (a *App) LocalModels() (protocol.LocalModels, error) { return a.engine().LocalModels() }

func (a *App) RemoveModel(name string) (protocol.Setup, error) { return a.engine().RemoveModel(name) }

// GetModel returns nil if it is cancelled.
func (a *App) GetModel(name string) (*protocol.Server, error) {
	ctx, cancel := context.WithCancel(a.ctx)
	defer cancel()
	a.download.replace(cancel)
	a.download.running.Lock()
	defer a.download.running.Unlock()
	server, err := a.engine().GetModel(ctx, name, func(p protocol.Progress) { runtime.EventsEmit(a.ctx, "download", p) })
	if errors.Is(err, context.Canceled) {
		return nil, nil
	}
	return &server, err
}

// CancelDownload keeps what has arrived, for the next try.
func (a *App) CancelDownload() { a.download.replace(nil) }

// PickModel returns "" if the picker is cancelled.
func (a *App) PickModel() (string, error) {
	return runtime.OpenFileDialog(a.ctx, runtime.OpenDialogOptions{Title: i18n.Text("Choose a model"), Filters: []runtime.FileFilter{
		{DisplayName: i18n.Text("GGUF models"), Pattern: "*.gguf"}, {DisplayName: i18n.Text("All files"), Pattern: "*"},
	}})
}

//go:build desktop || dev

package main

import (
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"steward/internal/i18n"
	"steward/protocol"
)

//revive:disable:exported // see App

// PickFiles returns none if the picker is cancelled.
func (a *App) PickFiles() ([]string, error) {
	paths, err := runtime.OpenMultipleFilesDialog(a.ctx, runtime.OpenDialogOptions{Title: i18n.Text("Attach files")})
	return append([]string{}, paths...), err
}

func (a *App) FindFiles(typed string) ([]protocol.Reference, error) {
	return a.engine().FindFiles(a.ctx, typed)
}

func (a *App) Refer(path string) (protocol.Reference, error) { return a.engine().Refer(path) }

func (a *App) ReferToCopy(name string, content []byte) (protocol.Reference, error) {
	return a.engine().ReferToCopy(name, content)
}

func (a *App) Spent(conversation string) (protocol.Usage, error) {
	return a.engine().Spent(conversation)
}

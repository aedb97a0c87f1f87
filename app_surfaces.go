//go:build desktop || dev

package main

import (
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"steward/internal/a2ui"
	"steward/internal/i18n"
	"steward/protocol"
)

//revive:disable:exported // see App

func (a *App) Press(press protocol.Press) (protocol.Started, error) { return a.engine().Press(press) }

func (*App) OutlineSurface(surface protocol.Surface) string { return a2ui.Outline(surface) }

// PickPaths serves a surface's FilePicker. It grants nothing, and returns none if the picker is cancelled.
func (a *App) PickPaths(variant string, extensions []string) ([]string, error) {
	options := runtime.OpenDialogOptions{Title: i18n.Text("Choose what to tell the model about")}
	pick := runtime.OpenFileDialog
	if variant == "folder" {
		pick = runtime.OpenDirectoryDialog
	} else if pattern := a2ui.FilePattern(extensions); pattern != "" {
		options.Filters = []runtime.FileFilter{{DisplayName: pattern, Pattern: pattern}, {DisplayName: i18n.Text("All files"), Pattern: "*"}}
	}
	if variant == "files" {
		paths, err := runtime.OpenMultipleFilesDialog(a.ctx, options)
		return append([]string{}, paths...), err
	}
	path, err := pick(a.ctx, options)
	if path == "" {
		return []string{}, err
	}
	return []string{path}, err
}

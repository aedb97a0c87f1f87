//go:build desktop || dev

package main

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"os"
	"runtime"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"
	"github.com/wailsapp/wails/v2/pkg/options/windows"
	host "github.com/wailsapp/wails/v2/pkg/runtime"

	"steward/internal/engine"
	"steward/protocol"
)

var (
	//go:embed all:frontend/dist
	assets embed.FS
	//go:embed build/appicon.png
	icon []byte
)

func window() error {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
		return protocol.Errorf(protocol.CodeSetup, "There is no display for the window. See steward --help for the commands.")
	}
	settings := &options.App{
		Title: "Steward", Width: 1200, Height: 800, MinWidth: 900, MinHeight: 600,
		AssetServer:    &assetserver.Options{Assets: assets},
		Linux:          &linux.Options{ProgramName: "steward", Icon: icon, WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
		Windows:        &windows.Options{Theme: windows.SystemDefault},
		ErrorFormatter: wireError,
	}
	e, err := engine.Open(engine.Options{})
	if err != nil {
		// Someone who started Steward from a menu has no standard error to read.
		settings.OnDomReady = func(ctx context.Context) { giveUp(ctx, err) }
		return cmp.Or(wails.Run(settings), err)
	}
	defer e.Close()
	app := &App{engine: e}
	settings.Bind, settings.OnStartup = []any{app}, app.start
	return wails.Run(settings)
}

func giveUp(ctx context.Context, cause error) {
	dialog := host.MessageDialogOptions{Type: host.ErrorDialog, Title: "Steward cannot go on", Message: cause.Error()}
	_, _ = host.MessageDialog(ctx, dialog) // there is no other way to say it
	host.Quit(ctx)
}

func wireError(err error) any {
	text, _ := json.Marshal(protocol.AsError(err)) // two strings always encode
	return string(text)
}

//go:build desktop || dev

package main

import (
	"bytes"
	"net/http"

	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/windows"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"steward/internal/desktop"
	"steward/protocol"
)

// dress gives the window its theme from the first frame on, before any script has asked for it.
func dress(settings *options.App, theme protocol.Theme) {
	dark := theme == protocol.ThemeDark || theme != protocol.ThemeLight && desktop.PrefersDark()
	settings.BackgroundColour = options.NewRGB(0xfa, 0xf9, 0xf6) // paper, as in theme.css
	if dark {
		settings.BackgroundColour = options.NewRGB(0x1f, 0x1e, 0x1c)
	}
	switch theme {
	case protocol.ThemeDark:
		settings.Windows.Theme = windows.Dark
	case protocol.ThemeLight:
		settings.Windows.Theme = windows.Light
	default:
		return
	}
	settings.AssetServer.Middleware = func(assets http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/" {
				w = themedPage{w, theme}
			}
			assets.ServeHTTP(w, r)
		})
	}
}

// A themedPage names a theme in index.html, whose length Wails works out afterwards.
type themedPage struct {
	http.ResponseWriter
	theme protocol.Theme
}

func (p themedPage) Write(page []byte) (int, error) {
	_, err := p.ResponseWriter.Write(bytes.Replace(page, []byte("<html "), []byte(`<html data-theme="`+p.theme+`" `), 1))
	return len(page), err
}

// dressFrame keeps the title bar in the chosen theme. Only Windows lets a program choose.
func (a *App) dressFrame(theme protocol.Theme) {
	switch theme {
	case protocol.ThemeDark:
		runtime.WindowSetDarkTheme(a.ctx)
	case protocol.ThemeLight:
		runtime.WindowSetLightTheme(a.ctx)
	default:
		runtime.WindowSetSystemDefaultTheme(a.ctx)
	}
}

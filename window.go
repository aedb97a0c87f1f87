//go:build desktop || dev

package main

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"
	"github.com/wailsapp/wails/v2/pkg/options/windows"
	host "github.com/wailsapp/wails/v2/pkg/runtime"

	"steward/internal/config"
	"steward/internal/desktop"
	"steward/internal/engine"
	"steward/internal/i18n"
	"steward/internal/microphone"
	"steward/internal/phrase"
	"steward/internal/placement"
	"steward/protocol"
)

var (
	//go:embed all:frontend/dist
	assets embed.FS
	// The icon is small, since GTK holds several copies of its pixels.
	//go:embed build/linux/window.png
	icon []byte
)

// handOverTimeout bounds the wait for an earlier window to answer or to close.
const handOverTimeout = 30 * time.Second

func window(request desktop.Request) error {
	config.WithdrawKey() // before the webview starts its processes
	preferences := storedPreferences()
	i18n.Use(i18n.Resolve(string(preferences.Language)))
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
		return protocol.Errorf(protocol.CodeSetup, "There is no display for the window. See steward --help for the commands.")
	}
	settings := &options.App{
		Title: "Steward", Width: 1200, Height: 800, MinWidth: 900, MinHeight: 600,
		AssetServer: &assetserver.Options{Assets: assets},
		Linux:       &linux.Options{ProgramName: "steward", Icon: icon, WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
		Windows: &windows.Options{
			Theme: windows.SystemDefault, WindowClassName: fmt.Sprint("Steward-", os.Getpid()),
			WebviewUserDataPath: config.Cache("webview"), Messages: webView2Messages(),
		},
		ErrorFormatter: wireError,
		DragAndDrop:    &options.DragAndDrop{EnableFileDrop: true},
	}
	dress(settings, preferences.Theme)
	anchor, err := config.Anchor()
	if err != nil {
		return refuse(settings, err)
	}
	instance, err := claim(anchor, request)
	if errors.Is(err, desktop.ErrAlreadyOpen) {
		return nil
	} else if err != nil {
		return refuse(settings, protocol.Errorf(protocol.CodeSetup, "%s", phrase.Sentence(i18n.Explain(err))))
	}
	defer instance.Close()
	var overrides engine.Options
	clipboard := &windowClipboard{}
	if runtime.GOOS == "linux" {
		overrides.Clipboard = clipboard
	}
	e, err := engine.Open(overrides)
	if err != nil {
		return refuse(settings, errors.Join(err, instance.Close()))
	}
	app := newApp(e)
	defer app.close()

	place := placement.NewMemory(anchor, placement.Native(settings.Windows.WindowClassName))
	open, closing := context.WithCancel(context.Background())
	defer closing()
	settings.Bind, settings.AssetServer.Handler = []any{app}, app.previews()
	settings.StartHidden = request == desktop.Hidden
	settings.OnStartup = func(ctx context.Context) {
		clipboard.window = ctx
		app.ctx = ctx
		steadyCaret()
		frame := &frame{ctx: ctx, place: place, seen: func(visible bool) { app.engine().SetVisible(visible) }}
		app.stay(open, frame, settings.StartHidden)
		go func() {
			if !settings.StartHidden {
				frame.restore()
			}
			place.Follow(open)
		}()
		go instance.Serve(open, app.serve)
		go quitOnSignal(app.quit)
		app.follow(ctx, app.engine())
	}
	settings.OnBeforeClose = func(context.Context) (prevent bool) {
		if app.closeToTray() {
			return true
		}
		closing()
		place.Note()
		return false
	}
	microphone.Allow()
	return wails.Run(settings)
}

// storedPreferences are needed before the engine opens, which may already have something to say.
func storedPreferences() protocol.Preferences {
	var settings config.Settings
	if home, err := config.Home(); err == nil {
		settings, _ = config.Load(home) // whatever is wrong is told later, in the system's language
	}
	return settings.Preferences
}

// webView2Messages rewords Wails' offer to install WebView2, which repeats itself.
func webView2Messages() *windows.Messages {
	messages := windows.DefaultMessages()
	messages.MissingRequirements = "Steward"
	messages.InstallationRequired = i18n.Text("Steward needs Microsoft's WebView2 runtime to show its window. ")
	messages.UpdateRequired = i18n.Text("Steward needs a newer version of Microsoft's WebView2 runtime. ")
	messages.PressOKToInstall = i18n.Text("Press OK to download and install it, which may take a few minutes.")
	messages.Error = "Steward"
	messages.FailedToInstall = i18n.Text("The WebView2 runtime could not be installed. Check the connection, and start Steward again.")
	messages.WebView2ProcessCrash = i18n.Text("The window has crashed. Start Steward again.")
	return messages
}

func claim(anchor string, request desktop.Request) (*desktop.Instance, error) {
	ctx, cancel := context.WithTimeout(context.Background(), handOverTimeout)
	defer cancel()
	return desktop.ClaimFor(ctx, anchor, request)
}

// quitOnSignal takes the signals from Wails, which would treat them as a click on the window's close button.
func quitOnSignal(quit func()) {
	signals := make(chan os.Signal, 1)
	signal.Reset(os.Interrupt, syscall.SIGTERM)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	<-signals
	signal.Stop(signals) // a second one ends the process at once
	quit()
}

// refuse says in a dialog why Steward cannot start: someone who came from a menu has no standard error to read.
func refuse(settings *options.App, cause error) error {
	settings.OnDomReady = func(ctx context.Context) { giveUp(ctx, cause) }
	return cmp.Or(wails.Run(settings), cause)
}

func giveUp(ctx context.Context, cause error) {
	dialog := host.MessageDialogOptions{Type: host.ErrorDialog, Title: i18n.Text("Steward cannot go on"), Message: i18n.Explain(cause)}
	_, _ = host.MessageDialog(ctx, dialog) // there is no other way to say it
	host.Quit(ctx)
}

func wireError(err error) any {
	text, _ := json.Marshal(protocol.AsError(err)) // two strings always encode
	return string(text)
}

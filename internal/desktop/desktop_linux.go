package desktop

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"

	"steward/internal/config"
	"steward/internal/i18n"
)

// The desktop's services on the session bus. Each name is also the name of an interface.
const (
	notifications = "org.freedesktop.Notifications"
	fileManager   = "org.freedesktop.FileManager1"
)

const (
	// patience bounds the wait for a service that has to start first.
	patience = 10 * time.Second
	// launchGrace is how long xdg-open gets to fail. Some desktops keep it running with the application.
	launchGrace = 2 * time.Second
)

var (
	errNoService = i18n.New("no notification service is running")
	markup       = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
)

func notify(ctx context.Context, title, message string) error {
	features, err := capabilities(ctx)
	if err != nil {
		return err
	}
	// A title is never markup, and a service without markup would show the escapes.
	if slices.Contains(features, "body-markup") {
		message = markup.Replace(message)
	}
	const icon, replacesNone, defaultExpiry = "steward", uint32(0), int32(-1)
	hints := map[string]dbus.Variant{"desktop-entry": dbus.MakeVariant("steward")}
	reply := call(ctx, notifications, "Notify", appName, replacesNone, icon, title, message, []string{}, hints, defaultExpiry)
	if reply.Err != nil {
		return cmp.Or(ctx.Err(), i18n.Errorf("the notification service refused it (%w)", reply.Err))
	}
	return nil
}

func canNotify(ctx context.Context) error {
	_, err := capabilities(ctx)
	return err
}

func capabilities(ctx context.Context) ([]string, error) {
	var features []string
	if call(ctx, notifications, "GetCapabilities").Store(&features) != nil {
		return nil, cmp.Or(ctx.Err(), errNoService)
	}
	return features, nil
}

func reveal(path string) error {
	item := url.URL{Scheme: "file", Path: path}
	if call(context.Background(), fileManager, "ShowItems", []string{item.String()}, "").Err == nil {
		return nil
	}
	return open(filepath.Dir(path))
}

func open(target string) error {
	cmd := exec.Command("xdg-open", target)
	cmd.Env = config.Environ()
	if err := cmd.Start(); errors.Is(err, exec.ErrNotFound) {
		return i18n.New("xdg-open is not installed")
	} else if err != nil {
		return err
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	select {
	case err := <-exited:
		if err != nil {
			return i18n.Errorf("no application could open %s", target)
		}
	case <-time.After(launchGrace):
	}
	return nil
}

// call invokes a method of a service on the running session bus. It never launches a bus.
func call(ctx context.Context, service, method string, args ...any) *dbus.Call {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	bus, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithContext(ctx))
	if err != nil {
		return &dbus.Call{Err: err}
	}
	defer bus.Close()
	if err = bus.Auth(nil); err == nil {
		err = bus.Hello()
	}
	if err != nil {
		return &dbus.Call{Err: err}
	}
	path := dbus.ObjectPath("/" + strings.ReplaceAll(service, ".", "/"))
	return bus.Object(service, path).CallWithContext(ctx, service+"."+method, 0, args...)
}

// yieldForeground does nothing: the window manager alone decides what may come to the front.
func yieldForeground() {}

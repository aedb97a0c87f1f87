package desktop

import (
	"context"
	"errors"
	"net/url"
	"os/exec"
	"path/filepath"
	"time"

	"steward/internal/config"
	"steward/internal/i18n"
)

// The desktop's services on the session bus. Each name is also the name of an interface.
const (
	notifications = "org.freedesktop.Notifications"
	fileManager   = "org.freedesktop.FileManager1"
)

// launchGrace is how long xdg-open gets to fail. Some desktops keep it running with the application.
const launchGrace = 2 * time.Second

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

// yieldForeground does nothing: the window manager alone decides what may come to the front.
func yieldForeground() {}

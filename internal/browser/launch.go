package browser

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"
	"github.com/gofrs/flock"

	"steward/internal/child"
	"steward/internal/i18n"
)

// launch starts Steward's own browser. It is driven through a pipe, which no other program can reach.
func (r *run) launch(ctx context.Context) error {
	program, err := Find(r.Program)
	if err != nil {
		return err
	}
	unlock, err := lock(r.Folder)
	if err != nil {
		return err
	}
	r.onStop(unlock)
	if err := setPreferences(profileOf(r.Folder, program)); err != nil {
		return i18n.Errorf("the browser's profile cannot be written: %w", err)
	}
	proxy, err := r.serveProxy()
	if err != nil {
		return err
	}
	var output tail
	cmd := exec.Command(program, r.flags(profileOf(r.Folder, program), proxy)...)
	cmd.Env, cmd.Stderr = environment(), &output
	cmd.Env = append(cmd.Env, "BREAKPAD_DUMP_LOCATION="+filepath.Join(r.Folder, "crashes")) // or else they go to the user's own profile
	transport, tree, err := startPiped(cmd)
	if err != nil {
		return i18n.Errorf("%s did not start: %w", program, err)
	}
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		_ = tree.Wait() // the end of the pipe tells the calls
	}()
	err = r.connect(ctx, transport)
	if err == nil {
		err = r.enforce(ctx)
	}
	if err != nil {
		tree.Kill()
		if <-exited; ctx.Err() != nil {
			return ctx.Err()
		}
		return i18n.Errorf("%s did not start as a browser that Steward can drive. Its last words: %q", program, output.lastLine())
	}
	r.onStop(func() {
		const saving = 5 * time.Second
		defer time.AfterFunc(saving, tree.Kill).Stop()
		post(r.root, cdpbrowser.Close, cdp.Empty{})
		<-exited
	})
	return nil
}

// lock keeps a second Steward from starting the browser, which would only pass its window to the first one's.
func lock(folder string) (unlock func(), err error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	file := flock.New(filepath.Join(folder, lockName))
	if held, err := file.TryLock(); err != nil {
		return nil, err
	} else if !held {
		return nil, i18n.New("another running Steward is using the browser; close that browser's window first")
	}
	return func() { _ = file.Close() }, nil
}

const lockName = "browser.lock"

// profileOf gives each make of browser a folder of its own, since they cannot read each other's.
func profileOf(folder, program string) string {
	return filepath.Join(folder, strings.ToLower(Name(program)))
}

// deadEnd takes the requests that no flag switches off. Browsers refuse its port before they connect.
const deadEnd = "https://nowhere.invalid:1"

func (r *run) flags(profile, proxy string) []string {
	flags := []string{
		"--remote-debugging-pipe", "--user-data-dir=" + profile, "--no-startup-window", "--window-size=1280,900",
		"--no-first-run", "--no-default-browser-check", "--hide-crash-restore-bubble", "--disable-search-engine-choice-screen",

		// Every request goes to the proxy, even one for this computer, and the browser looks up no name itself.
		"--proxy-server=" + proxy, "--proxy-bypass-list=<-loopback>", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--disable-quic", "--webrtc-ip-handling-policy=disable_non_proxied_udp",

		// It asks for nothing of its own accord.
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-domain-reliability",
		"--disable-client-side-phishing-detection", "--disable-breakpad", "--no-pings", "--allow-browser-signin=false",
		"--disable-extensions", "--disable-default-apps", "--disable-component-extensions-with-background-pages",
		"--component-updater=url-source=" + deadEnd, "--gaia-url=" + deadEnd, "--gcm-checkin-url=" + deadEnd,
		"--disable-features=" + strings.Join([]string{
			"AutofillServerCommunication", "NetworkTimeServiceQuerying", "OptimizationHints", "Translate", "MediaRouter",
			"Prerender2", "BackForwardCache",
			"msImplicitSignin", // by which Edge signs a new profile in to the Windows account
		}, ","),

		// A page works on behind other windows.
		"--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding", "--disable-background-timer-throttling",
	}
	if r.Headless {
		flags = append(flags, "--headless", "--mute-audio")
	}
	if os.Geteuid() == 0 { // it refuses to start otherwise
		flags = append(flags, "--no-sandbox")
	}
	return flags
}

// environment leaves out all but what a desktop program needs, and so every key.
func environment() []string {
	needed := strings.Fields(`PATH HOME USER LOGNAME LANG LANGUAGE TZ TMPDIR DISPLAY WAYLAND_DISPLAY XAUTHORITY XMODIFIERS
		DESKTOP_SESSION DBUS_SESSION_BUS_ADDRESS GTK_IM_MODULE GTK_THEME GDK_SCALE KDE_SESSION_VERSION CHROME_DEVEL_SANDBOX
		SYSTEMROOT SYSTEMDRIVE WINDIR TEMP TMP USERPROFILE USERNAME USERDOMAIN COMPUTERNAME HOMEDRIVE HOMEPATH
		APPDATA LOCALAPPDATA PROGRAMDATA ALLUSERSPROFILE PROGRAMFILES PROGRAMFILES(X86) PROGRAMW6432`)
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(strings.ToUpper(variable), "=")
		return !slices.Contains(needed, name) && !strings.HasPrefix(name, "LC_") && !strings.HasPrefix(name, "XDG_")
	})
}

func startPiped(cmd *exec.Cmd) (chromedp.Transport, *child.Tree, error) {
	commands, send, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	defer commands.Close()
	receive, replies, err := os.Pipe()
	if err != nil {
		return nil, nil, errors.Join(err, send.Close())
	}
	defer replies.Close()
	transport := chromedp.NewPipeConn(receive, send)
	passPipes(cmd, commands, replies)
	tree, err := child.Start(cmd, nil)
	if err != nil {
		return nil, nil, errors.Join(err, transport.Close())
	}
	return transport, tree, nil
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const kept = 500
	*t = append(*t, p...)
	*t = (*t)[max(0, len(*t)-kept):]
	return len(p), nil
}

func (t *tail) lastLine() string {
	text := strings.TrimSpace(string(*t))
	return text[strings.LastIndexByte(text, '\n')+1:]
}

package browser_test

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"

	"steward/internal/browser"
	"steward/internal/browser/browsertest"
	"steward/internal/child"
	"steward/internal/disktest"
	"steward/internal/expect"
)

func browserOf(t *testing.T, options browser.Options) *browser.Browser {
	b := browser.New(func() (browser.Options, error) { return options, nil })
	t.Cleanup(b.Close)
	return b
}

func program(t *testing.T, body string) string {
	path := filepath.Join(t.TempDir(), "browser")
	disktest.Must(t, os.WriteFile(path, []byte("#!/bin/sh\n"+body), 0o700))
	return path
}

func TestTheBrowserGetsNoKeyAndAFailedStartSaysWhy(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "secret")
	t.Setenv("LC_PAPER", "kept")
	_, err := browser.Try(t.Context(), program(t, `echo "key=$OPENAI_API_KEY,paper=$LC_PAPER" >&2`))
	says(t, err, "did not start", "key=,paper=kept")
	_, err = browser.Try(t.Context(), filepath.Join(t.TempDir(), "absent"))
	says(t, err, "is not a program")
}

// One test follows a profile through its life, since each start takes a while.
func TestAProfilesLife(t *testing.T) {
	t.Parallel()
	site := browsertest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/login" {
			http.SetCookie(w, &http.Cookie{Name: "user", Value: "known", MaxAge: 3600})
		}
		fmt.Fprintf(w, "<html><title>Visit %s</title><form action=/in><input type=password name=key value=hunter22></form>", r.Header.Get("Cookie"))
	}))
	options := browsertest.Options(t.TempDir())
	options.Rules = func() browser.Rules {
		return browsertest.Fence{Stray: func(host string) { t.Errorf("the browser asked for %s by itself", host) }}
	}
	b := browserOf(t, options)
	visit := func(path string) (*browser.Page, string) {
		page, err := b.Seat("").Open(t.Context(), site.URL+path, false)
		disktest.Must(t, err)
		return page, mustScript(t, page, "document.title")
	}
	visit("/?q=kept&password=hunter22")
	first, _ := visit("/login")
	mustScript(t, first, "document.forms[0].submit()")
	_, err := b.Seat("").AwaitAddress(t.Context(), site.URL, "/in", time.Minute)
	disktest.Must(t, err)
	second := browserOf(t, options)
	_, err = second.Seat("").Open(t.Context(), site.URL, false)
	says(t, err, "another running Steward")
	says(t, second.Clear(), "another running Steward")
	says(t, b.Show(t.Context()), "no window")

	b.Close()
	page, title := visit("/")
	expect.Equal(t, `"Visit user=known"`, title)
	var places []string
	disktest.Must(t, b.Places(t.Context(), true, true, func(place browser.Place) bool {
		places = append(places, place.Title+" "+place.URL)
		return time.Since(place.Visited).Abs() < time.Hour
	}))
	says(t, places, site.URL+"/login", "/in?key=[hidden]", "/?q=kept&password=[hidden]")

	b.Seat("").Release() // which leaves the browser's last tab
	tabs, err := b.Seat("").Tabs(t.Context())
	disktest.Must(t, err)
	expect.Equal(t, 1, len(tabs))

	holder, err := os.Readlink(filepath.Join(options.Folder, "chromium", "SingletonLock"))
	disktest.Must(t, err)
	pid, err := strconv.Atoi(holder[strings.LastIndex(holder, "-")+1:])
	disktest.Must(t, err)
	disktest.Must(t, syscall.Kill(pid, syscall.SIGKILL))
	_, err = script(t, page, "new Promise(() => {})")
	says(t, err, "the browser was closed, or it crashed")
	visit("/")

	disktest.Must(t, b.Clear())
	expect.Equal(t, disktest.Files{"browser.lock": ""}, disktest.Read(t, options.Folder))
}

// usersBrowser starts one as a user who allows remote debugging would, with a tab at an address, and returns its data folder.
// It resolves no name, so that it reaches only the test's servers.
func usersBrowser(t *testing.T, address, downloads string) string {
	path, err := browser.Find(os.Getenv("STEWARD_BROWSER"))
	disktest.Must(t, err)
	folder, err := os.MkdirTemp("", "users-browser") //nolint:usetesting // the browser may still write there as the test ends
	disktest.Must(t, err)
	disktest.Must(t, os.Mkdir(filepath.Join(folder, "Default"), 0o700))
	preferences := fmt.Appendf(nil, `{"download":{"default_directory":%q}}`, downloads)
	disktest.Must(t, os.WriteFile(filepath.Join(folder, "Default", "Preferences"), preferences, 0o600))
	cmd := exec.Command(path, "--headless", "--no-sandbox", "--no-first-run", "--no-proxy-server", "--disable-background-networking",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--remote-debugging-port=0", "--user-data-dir="+folder, address)
	cmd.Env = append(os.Environ(), "BREAKPAD_DUMP_LOCATION="+folder)
	tree, err := child.Start(cmd, nil)
	disktest.Must(t, err)
	t.Cleanup(func() {
		tree.Kill()
		_, _ = tree.Wait(), os.RemoveAll(folder)
	})
	return folder
}

func TestAttachingToTheUsersBrowser(t *testing.T) {
	t.Parallel()
	options := browsertest.Options(t.TempDir())
	options.Attach, options.UserFolders = true, []string{t.TempDir()}
	says(t, browserOf(t, options).Join(t.Context()), "chrome://inspect/#remote-debugging")

	loaded, wanted, cancelled := make(chan struct{}), make(chan struct{}), make(chan struct{})
	own := browsertest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/mine.txt":
			close(loaded)
			select {
			case <-wanted:
			case <-r.Context().Done():
			}
		case "/unasked.zip":
			w.Header().Set("Content-Type", "application/zip")
			_, _ = w.Write(make([]byte, 1<<16))
			<-r.Context().Done()
			close(cancelled)
		default:
			fmt.Fprint(w, `<html><title>Mine</title><script>
				fetch("/mine.txt").then(() => Object.assign(document.createElement("a"), {href: "data:,mine", download: "mine.txt"}).click())
			</script>`)
		}
	}))
	downloads := t.TempDir()
	options.UserFolders = append(options.UserFolders, usersBrowser(t, own.URL, downloads))
	<-loaded
	b := browserOf(t, options)
	disktest.Must(t, b.Join(t.Context()))
	seat := b.Seat("")
	tabs, err := seat.Tabs(t.Context())
	disktest.Must(t, err)
	expect.Equal(t, []any{1, own.URL + "/", true}, []any{len(tabs), tabs[0].URL, tabs[0].Foreign})

	watcher, err := fsnotify.NewWatcher()
	disktest.Must(t, err)
	defer watcher.Close()
	disktest.Must(t, watcher.Add(downloads))
	close(wanted) // the user's own download, which goes on as usual
	for event := range watcher.Events {
		if filepath.Base(event.Name) == "mine.txt" {
			break
		}
	}

	page, err := seat.Switch(t.Context(), tabs[0].Number, own.URL)
	disktest.Must(t, err)
	expect.Equal(t, `"Mine"`, mustScript(t, page, "document.title"))
	mustScript(t, page, fmt.Sprintf(`fetch(%q, {mode: "no-cors"}).catch(() => true)`, forbidden(t).URL))
	says(t, page.News(), notAllowed)
	says(t, seat.Close(t.Context(), 0, own.URL), "only the tabs that it opened")

	_, err = seat.Open(t.Context(), own.URL+"/unasked.zip", false)
	says(t, err, "a file to download")
	<-cancelled
	browsertest.Leave(seat)
	probeRules(t, seat)
	probeGuards(t, seat)
	browsertest.Leave(seat)
	b.Close()
	disktest.Must(t, b.Join(t.Context()))
	tabs, err = seat.Tabs(t.Context())
	disktest.Must(t, err)
	says(t, tabs, own.URL)
	expect.Equal(t, 2, len(tabs)) // with the popup
}

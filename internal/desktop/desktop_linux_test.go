package desktop

import (
	"bufio"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"

	"steward/internal/expect"
)

// startBus runs a session bus of the test's own, which can start no services.
func startBus(t *testing.T) {
	t.Helper()
	config := touch(t, "bus.conf")
	err := os.WriteFile(config, []byte(`<busconfig><listen>unix:tmpdir=/tmp</listen><policy context="default">
		<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>`), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	daemon := exec.Command("dbus-daemon", "--config-file", config, "--print-address")
	out, _ := daemon.StdoutPipe()
	if err := daemon.Start(); err != nil {
		t.Fatalf("make test installs dbus-daemon: %v", err)
	}
	t.Cleanup(func() {
		_ = daemon.Process.Signal(os.Interrupt)
		_ = daemon.Wait()
	})
	address, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", strings.TrimSpace(address))
}

// A service stands in for the notification daemon and the file manager.
type service struct {
	features []string
	refusal  *dbus.Error
	shown    chan string
}

func (s service) GetCapabilities() ([]string, *dbus.Error) { return s.features, nil }

func (s service) Notify(app string, _ uint32, _, title, body string, _ []string, _ map[string]dbus.Variant, _ int32) (uint32, *dbus.Error) {
	s.shown <- app + "|" + title + "|" + body
	return 1, s.refusal
}

func (s service) ShowItems(items []string, _ string) *dbus.Error {
	s.shown <- strings.Join(items, "|")
	return nil
}

func serve(t *testing.T, name string, path dbus.ObjectPath, s service) <-chan string {
	t.Helper()
	startBus(t)
	bus, err := dbus.ConnectSessionBus()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { bus.Close() })
	s.shown = make(chan string, 1)
	_, err = bus.RequestName(name, 0)
	if err = errors.Join(err, bus.Export(s, path, name)); err != nil {
		t.Fatal(err)
	}
	return s.shown
}

// fakeProgram makes name the only program on PATH, and returns a function that gives its arguments.
func fakeProgram(t *testing.T, name, status string) func() string {
	t.Helper()
	dir := t.TempDir()
	script := "#!/bin/sh\nprintf '[%s]' \"$@\" >\"$0.args\"\nexit " + status
	if err := os.WriteFile(filepath.Join(dir, name), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir)
	return func() string {
		args, _ := os.ReadFile(filepath.Join(dir, name+".args"))
		return string(args)
	}
}

func TestNotificationStaysText(t *testing.T) {
	for feature, want := range map[string]string{
		"body-markup": "Steward|R&D|&lt;b&gt;Q3&lt;/b&gt; &amp;\n报告\ufffd",
		"body":        "Steward|R&D|<b>Q3</b> &\n报告\ufffd",
	} {
		shown := serve(t, notifications, "/org/freedesktop/Notifications", service{features: []string{feature}})
		if err := CanNotify(t.Context()); err != nil || len(shown) > 0 {
			t.Fatalf("CanNotify gave %v and showed %d notifications", err, len(shown))
		}
		if err := Notify(t.Context(), "R&D\x00", "<b>Q3</b> &\n报告\xff"); err != nil {
			t.Fatal(err)
		}
		if got := <-shown; got != want {
			t.Errorf("with %s, showed %q, want %q", feature, got, want)
		}
	}
}

func TestNotificationFailures(t *testing.T) {
	serve(t, notifications, "/org/freedesktop/Notifications", service{refusal: dbus.MakeFailedError(errors.New("too many"))})
	expect.Error(t, Notify(t.Context(), "a", "b"), "refused it (too many)")

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Notify(cancelled, "a", "b"); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling, got %v", err)
	}

	startBus(t)
	expect.Error(t, CanNotify(t.Context()), "no notification service")
	expect.Error(t, Notify(t.Context(), "a", "b"), "no notification service")

	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(t.TempDir(), "gone"))
	expect.Error(t, Notify(t.Context(), "a", "b"), "no notification service")
}

func TestNoBusIsLaunched(t *testing.T) {
	if found, _ := filepath.Glob("/run/user/*/*bus*"); len(found) > 0 {
		t.Skip("a real session bus would be found")
	}
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "autolaunch:")
	launched := fakeProgram(t, "dbus-launch", "1")
	expect.Error(t, CanNotify(t.Context()), "no notification service")
	if launched() != "" {
		t.Error("dbus-launch was run")
	}
}

func TestReveal(t *testing.T) {
	path := touch(t, "Q3 #1.pdf")
	shown := serve(t, fileManager, "/org/freedesktop/FileManager1", service{})
	if err := Reveal(path); err != nil {
		t.Fatal(err)
	}
	if got := <-shown; !strings.HasPrefix(got, "file:///") || !strings.HasSuffix(got, "/Q3%20%231.pdf") {
		t.Errorf("the file manager was shown %q", got)
	}

	startBus(t)
	opened := fakeProgram(t, "xdg-open", "0")
	if err := Reveal(path); err != nil || opened() != "["+filepath.Dir(path)+"]" {
		t.Errorf("without a file manager service, opened %q: %v", opened(), err)
	}
}

func TestOpen(t *testing.T) {
	path := touch(t, "$HOME; it's.pdf")
	opened := fakeProgram(t, "xdg-open", "0")
	link := path + ".link.pdf"
	if err := os.Symlink(touch(t, "a.sh"), link); err != nil {
		t.Fatal(err)
	}
	expect.Error(t, Open(link), "a.sh would run")
	if err := Open(path); err != nil || opened() != "["+path+"]" {
		t.Errorf("opened %q: %v", opened(), err)
	}
	t.Setenv("PATH", t.TempDir())
	expect.Error(t, Open(path), "xdg-open is not installed")
}

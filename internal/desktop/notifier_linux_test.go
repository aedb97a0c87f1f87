package desktop

import (
	"errors"
	"fmt"
	"testing"

	"github.com/godbus/dbus/v5"

	"steward/internal/disktest"
	"steward/internal/expect"
)

// own puts an object on the test's bus, under a name and a connection of its own.
func own(t *testing.T, name string, path dbus.ObjectPath, face string, object any) *dbus.Conn {
	t.Helper()
	bus, err := dbus.ConnectSessionBus()
	disktest.Must(t, err)
	t.Cleanup(func() { bus.Close() })
	disktest.Must(t, bus.Export(object, path, face))
	_, err = bus.RequestName(name, 0)
	disktest.Must(t, err)
	return bus
}

// A daemon numbers its notifications, and reports what it is asked.
type daemon struct {
	features []string
	asked    chan string
	ids      chan uint32
}

func (d daemon) GetCapabilities() ([]string, *dbus.Error) { return d.features, nil }

func (d daemon) Notify(_ string, _ uint32, _, title, _ string, actions []string, _ map[string]dbus.Variant, expiry int32) (uint32, *dbus.Error) {
	d.asked <- fmt.Sprintf("%s %q %d", title, actions, expiry)
	return <-d.ids, nil
}

func (d daemon) CloseNotification(id uint32) *dbus.Error {
	d.asked <- fmt.Sprint("close ", id)
	return nil
}

func startDaemon(t *testing.T, features ...string) (*dbus.Conn, <-chan string) {
	d := daemon{features, make(chan string, 9), make(chan uint32, 9)}
	for id := range uint32(9) {
		d.ids <- id + 1
	}
	return own(t, notifications, pathOf(notifications), notifications, d), d.asked
}

func invoke(t *testing.T, bus *dbus.Conn, id uint32, key string) {
	t.Helper()
	disktest.Must(t, errors.Join(bus.Emit(pathOf(notifications), notifications+".ActionInvoked", id, key),
		bus.BusObject().Call("org.freedesktop.DBus.Peer.Ping", 0).Err)) // so that the bus has passed it on
}

func listening(t *testing.T) (*Notifier, <-chan string) {
	acted := make(chan string, 9)
	n := &Notifier{Act: func(action string) { acted <- action }}
	t.Cleanup(n.Close)
	return n, acted
}

var tea = Notification{Title: "Tea", Click: "show", Tag: "alarm", Buttons: []Button{{"Snooze", "snooze 1"}, {"Done", "done 1"}}}

func TestOnlyOfferedActionsComeBack(t *testing.T) {
	startBus(t)
	service, asked := startDaemon(t, "actions")
	n, acted := listening(t)
	disktest.Must(t, n.Show(t.Context(), tea))
	wantNext(t, asked, `Tea ["default" "Open Steward" "0" "Snooze" "1" "Done"] 0`)

	invoke(t, own(t, "org.example.Other", "/", "org.example.Other", daemon{}), 1, "0")
	invoke(t, service, 2, "0") // another program's notification
	for _, key := range []string{"2", "-1", "approve", "1", "0", "default"} {
		invoke(t, service, 1, key)
	}
	wantNext(t, acted, "done 1", "snooze 1", "show")
}

func TestAServiceWithoutActionsGetsNone(t *testing.T) {
	startBus(t)
	_, asked := startDaemon(t, "body")
	n, _ := listening(t)
	disktest.Must(t, n.Show(t.Context(), tea))
	wantNext(t, asked, `Tea [] -1`)
}

func TestNoDeadButtonStaysOnTheScreen(t *testing.T) {
	startBus(t)
	_, asked := startDaemon(t, "actions")
	n, _ := listening(t)
	for _, note := range []Notification{{Title: "Plain"}, {Title: "Card", Tag: "card"}, tea} {
		disktest.Must(t, n.Show(t.Context(), note))
		<-asked
	}
	n.Withdraw(func(tag string) bool { return tag != "alarm" })
	n.Close()
	wantNext(t, asked, "close 2", "close 3")
	if len(asked) > 0 {
		t.Errorf("then it asked to %s", <-asked)
	}
}

func TestAServiceThatRestartsIsHeard(t *testing.T) {
	startBus(t)
	n, acted := listening(t)
	expect.Error(t, n.Show(t.Context(), tea), "no notification service")
	first, _ := startDaemon(t, "actions")
	disktest.Must(t, n.Show(t.Context(), tea))
	_, err := first.ReleaseName(notifications)
	disktest.Must(t, err)

	second, _ := startDaemon(t, "actions")
	invoke(t, second, 1, "1") // its first is not the earlier one's
	disktest.Must(t, n.Show(t.Context(), Notification{Click: "later"}))
	invoke(t, second, 1, "default")
	wantNext(t, acted, "later")
}

// A watcher's hosts are its answers, in turn, to whether one is registered.
type watcher struct{ hosts chan bool }

func (w watcher) Get(_, _ string) (dbus.Variant, *dbus.Error) {
	return dbus.MakeVariant(<-w.hosts), nil
}

func TestATrayNeedsAHost(t *testing.T) {
	startBus(t)
	told := make(chan bool, 9)
	go WatchTray(t.Context(), func(present bool) { told <- present })
	wantNext(t, told, false)

	w := watcher{make(chan bool, 9)}
	w.hosts <- false
	w.hosts <- true
	bus := own(t, trayWatcher, trayWatcherPath, "org.freedesktop.DBus.Properties", w)
	wantNext(t, told, false)
	disktest.Must(t, bus.Emit(trayWatcherPath, trayWatcher+".StatusNotifierHostRegistered"))
	wantNext(t, told, true)
	disktest.Must(t, bus.Close())
	wantNext(t, told, false)
}

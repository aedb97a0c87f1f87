package desktop

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/godbus/dbus/v5"

	"steward/internal/i18n"
)

const (
	// clickKey is the key of the action that has no button.
	clickKey = "default"
	// farewell bounds the wait for a service to take a notification down.
	farewell = time.Second
)

var (
	errNoService = i18n.New("no notification service is running")
	markup       = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
)

// A notifier keeps its connection, since some services answer only the one that asked.
type notifier struct {
	mu    sync.Mutex
	bus   *dbus.Conn
	shown map[ticket]Notification
}

// A ticket names a notification. A service that restarts counts afresh, under another name.
type ticket struct {
	service string
	id      uint32
}

func notify(ctx context.Context, title, message string) error {
	bus, err := connect()
	if err != nil {
		return errNoService
	}
	defer bus.Close()
	_, err = post(ctx, bus, Notification{Title: title, Message: message})
	return err
}

func canNotify(ctx context.Context) error {
	if call(ctx, notifications, "GetCapabilities").Err != nil {
		return cmp.Or(ctx.Err(), errNoService)
	}
	return nil
}

func post(ctx context.Context, bus *dbus.Conn, note Notification) (t ticket, err error) {
	var features []string
	if ask(ctx, bus, notifications, "GetCapabilities").Store(&features) != nil ||
		bus.BusObject().CallWithContext(ctx, "org.freedesktop.DBus.GetNameOwner", 0, notifications).Store(&t.service) != nil {
		return t, cmp.Or(ctx.Err(), errNoService)
	}
	// A title is never markup, and a service without markup would show the escapes.
	if slices.Contains(features, "body-markup") {
		note.Message = markup.Replace(note.Message)
	}
	const icon, replacesNone, defaultExpiry, never = "steward", uint32(0), int32(-1), 0
	actions, expiry := []string{}, defaultExpiry
	if slices.Contains(features, "actions") {
		if note.Click != "" {
			actions = append(actions, clickKey, i18n.Text("Open Steward"))
		}
		for i, button := range note.Buttons {
			actions, expiry = append(actions, strconv.Itoa(i), button.Label), never
		}
	}
	hints := map[string]dbus.Variant{"desktop-entry": dbus.MakeVariant("steward")}
	reply := ask(ctx, bus, notifications, "Notify", appName, replacesNone, icon, note.Title, note.Message, actions, hints, expiry)
	if err := reply.Store(&t.id); err != nil {
		return t, cmp.Or(ctx.Err(), i18n.Errorf("the notification service refused it (%w)", err))
	}
	return t, nil
}

// listen does nothing: a notification's actions end with the connection that showed it.
func (*Notifier) listen() error { return nil }

// show holds the lock until it has the ticket, so that no action comes before it.
func (n *Notifier) show(ctx context.Context, note Notification) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.bus == nil || !n.bus.Connected() {
		bus, signals, err := subscribe([]dbus.MatchOption{dbus.WithMatchInterface(notifications)})
		if err != nil {
			return errNoService
		}
		n.bus, n.shown = bus, map[ticket]Notification{}
		go func() {
			for signal := range signals {
				if action := n.hear(signal); action != "" {
					n.Act(action)
				}
			}
		}()
	}
	t, err := post(ctx, n.bus, note)
	if err == nil {
		n.shown[t] = note
	}
	return err
}

// hear returns the action that a signal asks for, if it is one that was offered to its sender.
func (n *Notifier) hear(signal *dbus.Signal) (action string) {
	if len(signal.Body) != 2 {
		return ""
	}
	id, _ := signal.Body[0].(uint32)
	key, _ := signal.Body[1].(string)
	t := ticket{signal.Sender, id}
	n.mu.Lock()
	defer n.mu.Unlock()
	switch note := n.shown[t]; signal.Name {
	case notifications + ".NotificationClosed":
		delete(n.shown, t)
	case notifications + ".ActionInvoked":
		if i, err := strconv.Atoi(key); err == nil && 0 <= i && i < len(note.Buttons) {
			return note.Buttons[i].Action
		} else if key == clickKey {
			return note.Click
		}
	}
	return ""
}

func (n *Notifier) withdraw(stale func(tag string) bool) {
	n.takeDown(func(note Notification) bool { return note.Tag != "" && stale(note.Tag) })
}

func (n *Notifier) takeDown(unwanted func(Notification) bool) {
	ctx, cancel := context.WithTimeout(context.Background(), farewell)
	defer cancel()
	n.mu.Lock()
	defer n.mu.Unlock()
	for t, note := range n.shown {
		if unwanted(note) {
			delete(n.shown, t)
			// It may be gone already, and so may its service.
			n.bus.Object(t.service, pathOf(notifications)).CallWithContext(ctx, notifications+".CloseNotification", 0, t.id)
		}
	}
}

func (n *Notifier) close() {
	n.takeDown(func(note Notification) bool { return len(note.Buttons) > 0 })
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.bus != nil {
		_ = n.bus.Close() // nothing is left to send
	}
}

package desktop

import (
	"context"

	"github.com/godbus/dbus/v5"
)

const (
	trayWatcher     = "org.kde.StatusNotifierWatcher"
	trayWatcherPath = "/StatusNotifierWatcher"
)

// HasTray reports whether the desktop shows tray icons now.
func HasTray(ctx context.Context) bool {
	bus, err := connect()
	if err != nil {
		return false
	}
	defer bus.Close()
	return hasTray(ctx, bus)
}

// hasTray asks for a host, since a watcher alone only keeps a list.
func hasTray(ctx context.Context, bus *dbus.Conn) (hosted bool) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	reply := bus.Object(trayWatcher, trayWatcherPath).CallWithContext(ctx,
		"org.freedesktop.DBus.Properties.Get", dbus.FlagNoAutoStart, trayWatcher, "IsStatusNotifierHostRegistered")
	return reply.Store(&hosted) == nil && hosted
}

// WatchTray says whether the desktop shows tray icons, at once and whenever that may have changed, until ctx ends.
func WatchTray(ctx context.Context, tell func(present bool)) {
	bus, signals, err := subscribe(
		[]dbus.MatchOption{dbus.WithMatchMember("NameOwnerChanged"), dbus.WithMatchArg(0, trayWatcher)},
		[]dbus.MatchOption{dbus.WithMatchInterface(trayWatcher), dbus.WithMatchMember("StatusNotifierHostRegistered")},
		[]dbus.MatchOption{dbus.WithMatchInterface(trayWatcher), dbus.WithMatchMember("StatusNotifierHostUnregistered")})
	if err == nil {
		context.AfterFunc(ctx, func() { _ = bus.Close() })
		tell(hasTray(ctx, bus))
		for signal := range signals {
			if signal.Name != "org.freedesktop.DBus.NameAcquired" { // the bus's greeting
				tell(hasTray(ctx, bus))
			}
		}
	}
	tell(false)
}

// OfferTrayIcon tells a tray that has restarted of the icon on the process's shared connection.
// The icon's library stops doing so at the first short signal there, such as a keyring's.
func OfferTrayIcon(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if bus, err := dbus.SessionBus(); err == nil {
		bus.Object(trayWatcher, trayWatcherPath).CallWithContext(ctx, trayWatcher+".RegisterStatusNotifierItem", 0, "/StatusNotifierItem")
	}
}

package desktop

import (
	"context"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"
)

// patience bounds the wait for the bus, and for a service that has to start first.
const patience = 10 * time.Second

// connect joins the running session bus. It never launches one. Signals keep their order.
func connect() (*dbus.Conn, error) {
	bus, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithSignalHandler(dbus.NewSequentialSignalHandler()))
	if err != nil {
		return nil, err
	}
	defer time.AfterFunc(patience, func() { _ = bus.Close() }).Stop()
	if err = bus.Auth(nil); err == nil {
		err = bus.Hello()
	}
	if err != nil {
		_ = bus.Close()
		return nil, err
	}
	return bus, nil
}

// subscribe returns a connection with the signals that match any of the rules, which end when it does.
func subscribe(rules ...[]dbus.MatchOption) (*dbus.Conn, <-chan *dbus.Signal, error) {
	bus, err := connect()
	if err != nil {
		return nil, nil, err
	}
	signals := make(chan *dbus.Signal)
	bus.Signal(signals)
	for _, rule := range rules {
		if err := bus.AddMatchSignal(rule...); err != nil {
			_ = bus.Close()
			return nil, nil, err
		}
	}
	return bus, signals, nil
}

// call is [ask] on a connection of its own.
func call(ctx context.Context, service, method string, args ...any) *dbus.Call {
	bus, err := connect()
	if err != nil {
		return &dbus.Call{Err: err}
	}
	defer bus.Close()
	return ask(ctx, bus, service, method, args...)
}

// ask invokes a method of a service whose name is also that of its interface.
func ask(ctx context.Context, bus *dbus.Conn, service, method string, args ...any) *dbus.Call {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if err := ctx.Err(); err != nil {
		return &dbus.Call{Err: err}
	}
	return bus.Object(service, pathOf(service)).CallWithContext(ctx, service+"."+method, 0, args...)
}

func pathOf(service string) dbus.ObjectPath {
	return dbus.ObjectPath("/" + strings.ReplaceAll(service, ".", "/"))
}

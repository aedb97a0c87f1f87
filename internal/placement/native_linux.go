//go:build desktop || dev

package placement

/*
#cgo pkg-config: gtk+-3.0
#include <stdlib.h>
#include <gtk/gtk.h>

extern gboolean runErrand(gpointer);
extern gboolean windowMoved(gpointer, gpointer, gpointer);
*/
import "C"

import "unsafe"

// Native returns the process's main GTK window. Its methods wait for GTK's main loop, and must not
// be called from it. Wayland neither tells nor takes a position, so only the size has an effect there.
func Native(string) Window { return gtk{} }

type gtk struct{}

func (gtk) Bounds() (bounds Rect, state State) {
	state = Away
	onMainLoop(func(window *C.GtkWindow) {
		var x, y, width, height C.gint
		C.gtk_window_get_position(window, &x, &y)
		C.gtk_window_get_size(window, &width, &height)
		bounds = Rect{int(x), int(y), int(width), int(height)}
		switch flags := C.gdk_window_get_state(C.gtk_widget_get_window(widget(window))); {
		case flags&(C.GDK_WINDOW_STATE_ICONIFIED|C.GDK_WINDOW_STATE_WITHDRAWN) != 0:
		case flags&(C.GDK_WINDOW_STATE_MAXIMIZED|C.GDK_WINDOW_STATE_FULLSCREEN) != 0:
			state = Maximised
		default:
			state = Normal
		}
	})
	return bounds, state
}

func (gtk) SetBounds(r Rect) {
	onMainLoop(func(window *C.GtkWindow) {
		C.gtk_window_resize(window, C.gint(r.Width), C.gint(r.Height))
		C.gtk_window_move(window, C.gint(r.X), C.gint(r.Y))
	})
}

func (gtk) WorkArea(r Rect) Rect {
	var area C.GdkRectangle
	onMainLoop(func(*C.GtkWindow) {
		nearest := C.gdk_display_get_monitor_at_point(C.gdk_display_get_default(), C.int(r.X+r.Width/2), C.int(r.Y+r.Height/2))
		if nearest != nil {
			C.gdk_monitor_get_workarea(nearest, &area)
		}
	})
	return Rect{int(area.x), int(area.y), int(area.width), int(area.height)}
}

func (gtk) reportMoves() {
	onMainLoop(func(window *C.GtkWindow) {
		signal := C.CString("configure-event")
		defer C.free(unsafe.Pointer(signal))
		C.g_signal_connect_data(C.gpointer(window), signal, C.GCallback(C.windowMoved), nil, nil, 0)
	})
}

//export windowMoved
func windowMoved(C.gpointer, C.gpointer, C.gpointer) C.gboolean {
	select {
	case moves <- struct{}{}:
	default:
	}
	return C.GDK_EVENT_PROPAGATE
}

var errands = make(chan func())

// onMainLoop runs f on GTK's thread, unless the window is gone. Its low priority
// puts it after what Wails has queued, such as centring the new window.
func onMainLoop(f func(*C.GtkWindow)) {
	done := make(chan struct{})
	C.g_idle_add_full(C.G_PRIORITY_LOW, C.GSourceFunc(C.runErrand), nil, nil)
	errands <- func() {
		defer close(done)
		if window := mainWindow(); window != nil {
			f(window)
		}
	}
	<-done
}

//export runErrand
func runErrand(C.gpointer) C.gboolean {
	(<-errands)()
	return C.G_SOURCE_REMOVE
}

// mainWindow tells Wails' window from dialogs, menus and tooltips.
func mainWindow() *C.GtkWindow {
	all := C.gtk_window_list_toplevels()
	defer C.g_list_free(all)
	for item := all; item != nil; item = item.next {
		window := (*C.GtkWindow)(item.data)
		if C.gtk_window_get_window_type(window) == C.GTK_WINDOW_TOPLEVEL && C.gtk_widget_get_realized(widget(window)) != 0 &&
			C.gtk_window_get_type_hint(window) == C.GDK_WINDOW_TYPE_HINT_NORMAL {
			return window
		}
	}
	return nil
}

func widget(window *C.GtkWindow) *C.GtkWidget { return (*C.GtkWidget)(unsafe.Pointer(window)) }

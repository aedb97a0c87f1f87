//go:build desktop || dev

package main

/*
#cgo pkg-config: gtk+-3.0
#include <gtk/gtk.h>

static gboolean slowBlink(gpointer unused) {
	g_object_set(gtk_settings_get_default(), "gtk-cursor-blink", TRUE, "gtk-cursor-blink-time", G_MAXINT, NULL);
	return G_SOURCE_REMOVE;
}

static void steadyCaret(void) { g_idle_add(slowBlink, NULL); }
*/
import "C"

// steadyCaret keeps this process's caret from blinking, which paints the window, and which WebKit never stops.
// It makes the blink endless: with blinking switched off, WebKit wakes for every frame.
func steadyCaret() { C.steadyCaret() }

//go:build desktop || dev

package microphone

/*
#cgo pkg-config: gtk+-3.0 webkit2gtk-4.1
#include <webkit2/webkit2.h>

// decide grants the window's own page a microphone. WebKit denies whatever is left unanswered.
// A request does not name its frame, so frames are kept out by their sandbox and their policy.
static gboolean decide(WebKitWebView *view, WebKitPermissionRequest *request, gpointer unused) {
	const gchar *page = webkit_web_view_get_uri(view);
	if (!WEBKIT_IS_USER_MEDIA_PERMISSION_REQUEST(request) || page == NULL || !g_str_has_prefix(page, "wails://wails/")) {
		return FALSE;
	}
	WebKitUserMediaPermissionRequest *media = WEBKIT_USER_MEDIA_PERMISSION_REQUEST(request);
	if (!webkit_user_media_permission_is_for_audio_device(media) || webkit_user_media_permission_is_for_video_device(media) ||
		webkit_user_media_permission_is_for_display_device(media)) {
		return FALSE;
	}
	webkit_permission_request_allow(request);
	return TRUE;
}

// equip looks for the webview, which Wails does not hand out, in a widget and below.
static void equip(GtkWidget *widget, gpointer unused) {
	if (WEBKIT_IS_WEB_VIEW(widget)) {
		webkit_settings_set_enable_media_stream(webkit_web_view_get_settings(WEBKIT_WEB_VIEW(widget)), TRUE);
		g_signal_connect(widget, "permission-request", G_CALLBACK(decide), NULL);
	} else if (GTK_IS_CONTAINER(widget)) {
		gtk_container_foreach(GTK_CONTAINER(widget), equip, NULL);
	}
}

static gboolean equipWindows(gpointer unused) {
	GList *windows = gtk_window_list_toplevels();
	g_list_foreach(windows, (GFunc)equip, NULL);
	g_list_free(windows);
	return G_SOURCE_REMOVE;
}

static void equipAtStart(void) { g_idle_add_full(G_PRIORITY_HIGH, equipWindows, NULL, NULL); }
*/
import "C"

// allow acts when GTK's main loop starts: the webview exists by then, and has not loaded its page.
func allow() { C.equipAtStart() }

package desktop

import "context"

// HasTray reports whether the desktop shows tray icons. Windows does, and says so if it refuses one.
func HasTray(context.Context) bool { return true }

// WatchTray says whether the desktop shows tray icons, at once and whenever that may have changed, until ctx ends.
func WatchTray(ctx context.Context, tell func(present bool)) { tell(HasTray(ctx)) }

// OfferTrayIcon does nothing: the icon's library hears when Explorer restarts.
func OfferTrayIcon(context.Context) {}

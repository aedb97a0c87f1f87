package agent

import (
	"log/slog"
	"runtime/debug"

	"steward/internal/i18n"
)

// Survive keeps one task's bug from ending the others, and the reminders with them.
func Survive(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Debug("panic", "stack", debug.Stack())
			err = i18n.Errorf("%v", cause)
		}
	}()
	return f()
}

package engine

import (
	"context"

	"steward/internal/config"
	"steward/internal/desktop"
	"steward/protocol"
)

// Background returns the choices about a window that is not in front.
func (e *Engine) Background() (config.Background, error) {
	settings, err := config.Load(e.home)
	return settings.Background, err
}

// ChangeBackground stores a change to them. Only the user's own act may lead here.
func (e *Engine) ChangeBackground(change func(*config.Background)) error {
	_, err := config.Update(e.home, func(s *config.Settings) error {
		change(&s.Background)
		return nil
	})
	return err
}

// tryBackground fails only if it cannot tell: Steward works without a tray.
func (e *Engine) tryBackground(ctx context.Context) (string, error) {
	chosen, err := e.Background()
	if err != nil {
		return "", err
	}
	detail := "Closing the window leaves Steward in the tray."
	if !desktop.HasTray(ctx) {
		detail = "The desktop has no tray, so closing the window quits, and reminders wait for the next start."
	} else if chosen.QuitOnClose {
		detail = "Closing the window quits, and reminders wait for the next start."
	}
	switch login, err := desktop.AtLogin(nil); login {
	case protocol.LoginOn:
		return detail + " It starts at login.", err
	case protocol.LoginDisabled:
		return detail + " Starting at login is switched off in the system's list of start-up apps.", err
	default:
		return detail + " It does not start at login.", err
	}
}

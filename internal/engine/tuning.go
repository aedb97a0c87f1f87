package engine

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"steward/internal/config"
	"steward/protocol"
)

// held is what the user has chosen for this process alone. It comes before the options, the environment and the settings.
type held struct {
	mode   atomic.Pointer[protocol.Mode]
	server atomic.Pointer[protocol.Server]
}

// Mode returns the mode of the tasks that start from now on.
func (e *Engine) Mode() (protocol.Mode, error) {
	settings, err := config.Load(e.home)
	return e.mode(settings), err
}

func (e *Engine) mode(settings config.Settings) protocol.Mode {
	if mode := e.held.mode.Load(); mode != nil {
		return *mode
	}
	return cmp.Or(e.options.Mode, settings.Preferences.Mode)
}

// HoldMode sets the mode until the engine closes, and stores nothing. Only a person's own act may lead here.
func (e *Engine) HoldMode(mode protocol.Mode) { e.held.mode.Store(&mode) }

// ChangePreferences is [Engine.SavePreferences] for some of them, which cannot undo what another process saves meanwhile.
func (e *Engine) ChangePreferences(change func(*protocol.Preferences)) error {
	_, err := config.Update(e.home, func(s *config.Settings) error {
		change(&s.Preferences)
		return nil
	})
	return err
}

// Scripted reports whether a script stands in for the model.
func (e *Engine) Scripted() bool { return e.scriptPath() != "" }

// activeServer is [config.ActiveServer], unless another server is held.
func (e *Engine) activeServer(settings config.Settings) (config.Active, error) {
	if e.isGuest() {
		return e.options.Loan.active, nil
	}
	active, err := config.ActiveServer(e.home, settings)
	server := e.held.server.Load()
	if server == nil {
		return active, err
	}
	return active.With(e.home, *server)
}

// Models returns each model that the settings or the environment name, beginning with the one in use, if there is one.
func (e *Engine) Models() (servers []protocol.Server, err error) {
	settings, err := config.Load(e.home)
	if err != nil {
		return nil, err
	}
	active, _ := e.activeServer(settings) // a locked keyring is for a task to report
	unheld, _ := config.ActiveServer(e.home, settings)
	all := append([]protocol.Server{active.Server, unheld.Server, settings.Server}, settings.Earlier...)
	for _, fallback := range settings.Fallbacks {
		all = append(all, fallback.Server)
	}
	for _, server := range all {
		same := func(s protocol.Server) bool {
			return s.BaseURL == server.BaseURL && s.Model == server.Model && s.File == server.File
		}
		if isReady(server) && !slices.ContainsFunc(servers, same) {
			servers = append(servers, server)
		}
	}
	return servers, nil
}

// ServedModels returns the names of the models on the server in use, which it asks.
func (e *Engine) ServedModels(ctx context.Context) ([]string, error) {
	settings, err := config.Load(e.home)
	if err != nil {
		return nil, err
	}
	active, err := e.activeServer(settings)
	if err != nil || active.Server.BaseURL == "" {
		return nil, err
	}
	return e.ListModels(ctx, protocol.Connection{Server: active.Server, Key: active.Key})
}

// UseModel has the tasks that start from now on use a server, and reports whether it has stored that.
// Where variables override the settings, storing would have no effect, and the choice lasts until the engine closes.
// Only a person's own act may lead here.
func (e *Engine) UseModel(server protocol.Server) (stored bool, err error) {
	settings, err := config.Load(e.home)
	if err != nil {
		return false, err
	}
	connection := protocol.Connection{Server: server}
	if active, _ := config.ActiveServer(e.home, settings); !active.FromEnvironment {
		_, err = e.SaveConnection(connection)
		return true, err
	}
	if err := e.admit(connection); err != nil {
		return false, err
	}
	e.runner.StopAllBut(server.File)
	e.held.server.Store(&server)
	return false, nil
}

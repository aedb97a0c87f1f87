package engine

import (
	"context"

	"steward/internal/config"
	"steward/internal/local"
	"steward/internal/model"
	"steward/internal/vision"
	"steward/protocol"
)

// SaveConnection stores the model server and, if one is given, its key.
func (e *Engine) SaveConnection(connection protocol.Connection) (protocol.Setup, error) {
	if err := e.admit(connection); err != nil {
		return protocol.Setup{}, err
	}
	e.runner.StopAllBut(connection.Server.File)
	e.held.server.Store(nil)
	return e.update(func(s *config.Settings) { s.Use(connection.Server) })
}

// ForgetModel drops one of the models that were in use earlier and, with the last one on a server, that server's key.
func (e *Engine) ForgetModel(server protocol.Server) (protocol.Setup, error) {
	var last bool
	setup, err := e.update(func(s *config.Settings) {
		known := s.Knows(server.BaseURL)
		s.Forget(server)
		last = known && !s.Knows(server.BaseURL)
	})
	if err == nil && last {
		_, err = config.SaveKey(e.home, server.BaseURL, "")
	}
	return setup, err
}

// SaveFallbacks stores the servers to turn to, in order, and the keys that are given.
func (e *Engine) SaveFallbacks(fallbacks []protocol.Fallback) (protocol.Setup, error) {
	for _, fallback := range fallbacks {
		if err := e.admit(protocol.Connection{Server: fallback.Server, Key: fallback.Key}); err != nil {
			return protocol.Setup{}, err
		}
	}
	return e.update(func(s *config.Settings) { s.Fallbacks = fallbacks })
}

// admit checks a connection that is about to be stored, and stores its key.
func (e *Engine) admit(connection protocol.Connection) error {
	if isServed(connection.Server) {
		_, err := local.Inspect(connection.Server.File, 0)
		return err
	}
	if _, err := model.New(connection.Server, connection.Key); err != nil {
		return asSentence(protocol.CodeInvalid, err)
	}
	e.clients.Forget()
	if connection.Key == "" {
		return nil
	}
	_, err := config.SaveKey(e.home, connection.Server.BaseURL, connection.Key)
	return err
}

// TestConnection checks that a model answers and can call a tool.
func (e *Engine) TestConnection(ctx context.Context, connection protocol.Connection) error {
	return e.test(ctx, connection, model.Test)
}

// TestDescriber checks that a model sees images.
func (e *Engine) TestDescriber(ctx context.Context, connection protocol.Connection) error {
	return e.test(ctx, connection, vision.Test)
}

func (e *Engine) test(ctx context.Context, connection protocol.Connection, try func(context.Context, model.Model) error) error {
	key, err := e.keyOf(connection)
	if err != nil {
		return err
	}
	e.clients.Forget() // the user may just have changed the server
	link, err := e.connect(connection.Server, key)
	if err != nil {
		return err
	}
	settings, _ := config.Load(e.home) // damaged settings only leave the price unknown
	return try(e.meter(nil, settings).Attend(ctx), link)
}

// ListModels returns the names of a server's models.
func (e *Engine) ListModels(ctx context.Context, connection protocol.Connection) ([]string, error) {
	key, err := e.keyOf(connection)
	if err != nil {
		return nil, err
	}
	client, err := model.New(connection.Server, key)
	if err != nil {
		return nil, err
	}
	return client.Models(ctx)
}

// FindLocalServers returns the model servers that answer on this machine.
func (*Engine) FindLocalServers(ctx context.Context) []protocol.LocalServer {
	return model.FindLocal(ctx, nil)
}

// keyOf falls back on the key that is stored for the same server, and for no other.
func (e *Engine) keyOf(connection protocol.Connection) (string, error) {
	if connection.Key != "" {
		return connection.Key, nil
	}
	key, _, err := config.Key(e.home, connection.Server.BaseURL)
	return key, err
}

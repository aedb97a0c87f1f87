package engine

import (
	"context"
	"errors"
	"slices"

	"steward/internal/config"
	"steward/internal/local"
	"steward/internal/model"
	"steward/protocol"
)

func isServed(server protocol.Server) bool { return server.File != "" && server.BaseURL == "" }

// A servedModel is a file that Steward serves itself, from the first request on.
type servedModel struct {
	runner *local.Runner
	file   local.Model
	effort protocol.Effort
}

// serve returns the link to a file. It starts nothing, and reports what is known to stand in the way.
func (e *Engine) serve(server protocol.Server) (*link, error) {
	file, err := local.Inspect(server.File, server.Window)
	if err != nil {
		return nil, err
	}
	if _, err := local.Program(); err != nil {
		return nil, err
	}
	l := &link{
		Model: servedModel{&e.runner, file, server.Effort}, name: local.Title(file.File), host: "127.0.0.1",
		info: func(context.Context) model.Info {
			return model.Info{Window: file.Window, Tools: &file.TakesTools, Vision: new(false)}
		},
		place:    func(context.Context) model.Place { return model.Local },
		onThisPC: func(context.Context) bool { return true },
	}
	if !file.TakesTools && !server.Adapters {
		return nil, protocol.Errorf(protocol.CodeSetup, "%s has no place for tools in its chat template. Choose another model, "+
			"or switch on the adapters, in the window's settings or with steward model use --adapters.", l.name)
	}
	return l, nil
}

// Reply implements [model.Model].
func (s servedModel) Reply(ctx context.Context, req model.Request, stream func(model.Delta)) (reply model.Reply, err error) {
	again := false
	err = s.runner.Use(ctx, s.file, func(ctx context.Context, at local.Endpoint) error {
		if again && stream != nil {
			stream(model.Delta{Restart: true})
		}
		again = true
		server := protocol.Server{BaseURL: at.BaseURL, Model: local.Title(s.file.File), Effort: s.effort, Window: s.file.Window}
		client, err := model.New(server, at.Key)
		if err == nil {
			reply, err = client.Reply(ctx, req, stream)
		}
		return err
	})
	return reply, err
}

// LocalModels returns the models that Steward offers to download, and those that it has.
func (*Engine) LocalModels() (protocol.LocalModels, error) {
	library, err := local.OpenLibrary()
	if err != nil {
		return protocol.LocalModels{}, err
	}
	return library.List(), nil
}

// GetModel returns a server for a GGUF file, for a folder that holds one, or for a model on
// Hugging Face, which it downloads first. It is for [Engine.SaveConnection] to store.
func (e *Engine) GetModel(ctx context.Context, name string, progress func(protocol.Progress)) (protocol.Server, error) {
	library, err := local.OpenLibrary()
	if err != nil {
		return protocol.Server{}, err
	}
	file, err := library.Get(ctx, name, progress)
	return protocol.Server{File: file, Model: local.Title(file), API: protocol.APIAuto}, err
}

// RemoveModel deletes a downloaded model. If it was the chosen one, none is, and it is a fallback no longer.
func (e *Engine) RemoveModel(name string) (protocol.Setup, error) {
	library, err := local.OpenLibrary()
	if err != nil {
		return protocol.Setup{}, err
	}
	err = library.Remove(name, func(file string) error {
		settings, err := config.Load(e.home)
		if err != nil {
			return err
		}
		isIt := func(f protocol.Fallback) bool { return f.Server.File == file }
		if settings.Server.File == file || slices.ContainsFunc(settings.Fallbacks, isIt) {
			if err := e.checkIdle(); err != nil {
				return because("The model is in use", err)
			}
		}
		setup, err := e.update(func(s *config.Settings) {
			s.Fallbacks = slices.DeleteFunc(s.Fallbacks, isIt)
			s.Forget(protocol.Server{File: file})
			if s.Server.File == file {
				s.Server = protocol.Server{}
			}
		})
		e.runner.StopAllBut(setup.Server.File) // Windows cannot delete a file that is loaded
		return err
	})
	setup, setupErr := e.Setup()
	return setup, errors.Join(err, setupErr)
}

// tryLlamaServer finds no fault with a missing program that nothing needs.
func (e *Engine) tryLlamaServer(context.Context) (string, error) {
	path, err := local.Program()
	if setup, _ := e.Setup(); err != nil && setup.Server.File == "" {
		return "", unused("Not needed at present. " + err.Error())
	}
	return path, err
}

package engine

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"steward/internal/config"
	"steward/internal/embed"
	"steward/internal/local"
	"steward/internal/model"
	"steward/protocol"
)

// encoders are the search models that are open, and their downloads.
type encoders struct {
	mu       sync.Mutex
	encoder  kept[embed.Encoder]
	reranker kept[embed.Reranker]

	fetches fetches
}

// A kept model stays open until one from elsewhere is asked for.
type kept[T any] struct {
	from  modelSource
	model T
}

// A modelSource is a library and a folder, or an address and a name. It is zero for no model.
type modelSource struct{ runner, model string }

func (k *kept[T]) get(from modelSource, open func(runner, model string) (T, error)) (T, error) {
	if from == k.from {
		return k.model, nil
	}
	if k.close(); from == (modelSource{}) {
		return k.model, nil
	}
	opened, err := open(from.runner, from.model)
	if err == nil {
		k.from, k.model = from, opened
	}
	return k.model, err
}

func (k *kept[T]) close() {
	if worker, ok := any(k.model).(io.Closer); ok {
		_ = worker.Close() // it holds nothing of the user's
	}
	*k = kept[T]{}
}

func (s *encoders) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.encoder.close()
	s.reranker.close()
}

// chosenSearchModels returns the search models in force, and the folder of their downloads.
func (e *Engine) chosenSearchModels() (protocol.SearchModels, local.Encoders, error) {
	settings, err := config.Load(e.home)
	if err != nil {
		return protocol.SearchModels{}, "", err
	}
	chosen, _ := config.ActiveSearchModels(settings)
	if e.isGuest() {
		chosen = protocol.SearchModels{Choice: protocol.SearchNone}
	}
	library, err := local.OpenLibrary()
	if len(localNames(chosen)) == 0 {
		err = nil
	}
	return chosen, library.Encoders(), err
}

// localNames returns those of the models that run on this computer.
func localNames(chosen protocol.SearchModels) (names []string) {
	if chosen.Encoder != "" && chosen.BaseURL == "" {
		names = append(names, chosen.Encoder)
	}
	if chosen.Reranker != "" {
		names = append(names, chosen.Reranker)
	}
	return names
}

// searchModels returns the models that are ready now. It downloads nothing and starts nothing.
func (e *Engine) searchModels() embed.Models {
	models, _ := e.openSearchModels() // the Library page and the settings tell why one is missing
	return models
}

// openSearchModels finds no fault with a model that is yet to be downloaded.
// If only one cannot be used, the error comes with the other.
func (e *Engine) openSearchModels() (models embed.Models, err error) {
	chosen, downloads, err := e.chosenSearchModels()
	if err != nil {
		return models, err
	}
	var faults [4]error
	encoder, open := modelSource{chosen.BaseURL, chosen.Encoder}, e.openEndpoint
	if chosen.BaseURL == "" {
		open = func(library, folder string) (embed.Encoder, error) { return embed.NewEncoder(library, folder) }
		encoder, faults[0] = locateModel(downloads, chosen.Encoder)
	}
	var reranker modelSource
	reranker, faults[2] = locateModel(downloads, chosen.Reranker)

	e.encoders.mu.Lock()
	defer e.encoders.mu.Unlock()
	models.Encoder, faults[1] = e.encoders.encoder.get(encoder, open)
	models.Reranker, faults[3] = e.encoders.reranker.get(reranker, func(library, folder string) (embed.Reranker, error) {
		return embed.NewReranker(library, folder)
	})
	return models, cmp.Or(faults[:]...)
}

func locateModel(downloads local.Encoders, name string) (modelSource, error) {
	if name == "" {
		return modelSource{}, nil
	}
	folder, folderErr := downloads.Folder(name)
	library, libraryErr := downloads.Runtime()
	if folder == "" || library == "" {
		return modelSource{}, cmp.Or(folderErr, libraryErr)
	}
	return modelSource{library, folder}, nil
}

// openEndpoint returns an encoder that sends nothing more once the user has chosen another, in any process.
func (e *Engine) openEndpoint(baseURL, name string) (embed.Encoder, error) {
	encoder, err := e.endpoint(protocol.SearchModels{BaseURL: baseURL, Encoder: name})
	if err != nil {
		return nil, err
	}
	e.keepDimensions(encoder)
	send := encoder.Request
	encoder.Request = func(ctx context.Context, texts []string) ([][]float32, error) {
		if chosen, _, err := e.chosenSearchModels(); chosen.BaseURL != baseURL || chosen.Encoder != name {
			return nil, cmp.Or(err, errOtherModels)
		}
		return send(ctx, texts)
	}
	return encoder, nil
}

// keepDimensions lets an endpoint know its own vectors before it has sent anything. Forgetting costs one batch of them.
func (e *Engine) keepDimensions(encoder *embed.Endpoint) {
	path, name := e.inIndexFolder("endpoint"), encoder.Model+" at "+encoder.Host+": "
	kept, _ := os.ReadFile(path)
	encoder.Known, _ = strconv.Atoi(strings.TrimPrefix(string(kept), name))
	encoder.Learn = func(dimensions int) {
		_ = errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(name+strconv.Itoa(dimensions)), 0o600))
	}
}

// endpoint reads the key for each request, so that a locked keyring holds up nothing else.
func (e *Engine) endpoint(at protocol.SearchModels) (*embed.Endpoint, error) {
	server := protocol.Server{BaseURL: at.BaseURL, Model: at.Encoder}
	if _, err := model.New(server, at.Key); err != nil {
		return nil, err
	}
	request := func(ctx context.Context, texts []string) (vectors [][]float32, err error) {
		settings, err := config.Load(e.home)
		if err != nil {
			return nil, err
		}
		key := at.Key
		if key == "" {
			active, _ := e.activeServer(settings) // a fault of the chat model is not this one's
			if key, err = active.KeyFor(e.home, at.BaseURL); err != nil {
				return nil, err
			}
		}
		client, err := e.clients.Client(server, key)
		if err != nil {
			return nil, err
		}
		meter := e.meter(nil, settings)
		meter.Caps.Day = settings.Preferences.Caps.Day
		l := link{name: server.Model, host: hostOf(server), info: client.Info, place: client.Place}
		_, err = meter.Charge(l.rate(ctx, settings.Prices), func() (reply model.Reply, err error) {
			vectors, reply, err = client.Embed(ctx, texts)
			return reply, err
		})
		return vectors, err
	}
	return &embed.Endpoint{Host: hostOf(server), Model: server.Model, Request: request}, nil
}

// encoderHost returns the host that is sent each passage and question, or "" if they stay on this computer.
func (e *Engine) encoderHost() string {
	chosen, _, _ := e.chosenSearchModels()
	return hostOf(protocol.Server{BaseURL: chosen.BaseURL})
}

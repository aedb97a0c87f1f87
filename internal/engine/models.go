package engine

import (
	"cmp"
	"context"
	"net/url"
	"os"
	"sync"

	"steward/internal/adapt"
	"steward/internal/config"
	"steward/internal/model"
	"steward/internal/spend"
	"steward/internal/task"
	"steward/protocol"
)

// A brain is the model of one task.
type brain struct {
	model    model.Model
	screener model.Model // or nil
	// servers are behind model. A script has none.
	servers *failover
	name    string
	// host is where the conversation is sent first. A script has none.
	host string
	keys []string
	// order is the sequence of calls that a script allows.
	order []string
	// window returns the model's context in tokens. A script has none.
	window  func(context.Context) int
	profile protocol.Profile
}

func (e *Engine) scriptPath() string { return cmp.Or(e.options.Script, os.Getenv("STEWARD_SCRIPT")) }

func (e *Engine) loadScript() (*model.Script, error) { return model.LoadScript(e.scriptPath()) }

func (e *Engine) brain(settings config.Settings, assistant protocol.Assistant) (brain, error) {
	if e.isGuest() {
		return e.options.Loan.brain()
	}
	if e.scriptPath() != "" {
		script, err := e.script()
		if err != nil {
			return brain{}, setupError(err)
		}
		return brain{model: script, name: "script", order: script.Order}, nil
	}
	active, err := e.activeServer(settings)
	if err != nil {
		return brain{}, setupError(err)
	}
	chosen, err := serverOf(assistant, active, settings)
	if err != nil {
		return brain{}, err
	}
	return e.brainOn(chosen, active, settings)
}

// brainOn returns the brain of a server, with the fallbacks in the settings.
func (e *Engine) brainOn(chosen protocol.Server, active config.Active, settings config.Settings) (brain, error) {
	if !isReady(chosen) {
		return brain{}, protocol.Errorf(protocol.CodeSetup, "No model is set up. Choose one in the window's settings, "+
			"or set OPENAI_BASE_URL, OPENAI_MODEL and, if the server needs one, OPENAI_API_KEY.")
	}
	connect := func(server protocol.Server) (*link, error) {
		key, err := active.KeyFor(e.home, server.BaseURL)
		if err != nil {
			return nil, err
		}
		return e.connect(server, key)
	}
	first, err := connect(chosen)
	if err != nil {
		return brain{}, setupError(err)
	}
	b := brainOf(&failover{current: first, spares: settings.Fallbacks, connect: connect})
	b.keys, b.profile = e.keys(active, settings), chosen.Profile
	if screening := chosen; screening.ScreeningModel != "" {
		screening.Model, screening.Effort = screening.ScreeningModel, ""
		var screener *link
		screener, err = connect(screening)
		b.screener = spend.Aside(screener)
	}
	return b, setupError(err)
}

func brainOf(servers *failover) brain {
	window := func(ctx context.Context) int { return cmp.Or(servers.link().info(ctx).Window, model.DefaultWindow) }
	return brain{model: servers, servers: servers, name: servers.current.name, host: servers.current.host, window: window}
}

// keys returns the key of each server that a task may turn to. One that cannot be read is reported if it is needed.
func (e *Engine) keys(active config.Active, settings config.Settings) []string {
	keys, seen := []string{active.Key}, map[string]bool{"": true, active.Server.BaseURL: true}
	for _, other := range append(active.Servers(settings), protocol.Server{BaseURL: settings.SearchModels.BaseURL}) {
		if !seen[other.BaseURL] {
			key, _ := active.KeyFor(e.home, other.BaseURL)
			keys, seen[other.BaseURL] = append(keys, key), true
		}
	}
	return keys
}

// A link is the model on one server.
type link struct {
	model.Model
	name, host string
	// info returns what the server says of the model. It is cheap, and never fails.
	info  func(context.Context) model.Info
	place func(context.Context) model.Place
	// onThisPC is [model.Client.OnThisPC].
	onThisPC func(context.Context) bool
}

// connect is the one place where a server becomes a model. It contacts nothing.
func (e *Engine) connect(server protocol.Server, key string) (*link, error) {
	l, err := e.bareLink(server, key)
	if err != nil {
		return nil, err
	}
	l.Model = spend.Watch(l.Model, l.rate)
	if server.Adapters {
		l.Model = adapt.New(l.Model, func(ctx context.Context) bool {
			tools := l.info(ctx).Tools
			return tools == nil || *tools
		})
	}
	return l, nil
}

func (e *Engine) bareLink(server protocol.Server, key string) (*link, error) {
	if isServed(server) {
		return e.serve(server)
	}
	client, err := e.clients.Client(server, key)
	if err != nil {
		return nil, err
	}
	return &link{Model: client, name: server.Model, host: hostOf(server), info: client.Info, place: client.Place, onThisPC: client.OnThisPC}, nil
}

// attend has t told of each change of server, and of each host that gets the conversation.
func (b brain) attend(ctx context.Context, t *task.Task) context.Context {
	if b.servers != nil {
		b.servers.announce = t.Emit
	}
	var noted sync.Map
	return model.WithWitness(ctx, func(host string) {
		// A log that cannot be written fails the reply's own event too.
		if _, known := noted.Load(host); !known && t.Sending(host) == nil {
			noted.Store(host, true)
		}
	})
}

func isReady(server protocol.Server) bool {
	return isServed(server) || server.BaseURL != "" && server.Model != ""
}

func hostOf(server protocol.Server) string {
	if address, err := url.Parse(server.BaseURL); err == nil && address.Host != "" {
		return address.Host
	}
	return server.BaseURL
}

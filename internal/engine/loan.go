package engine

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/config"
	"steward/internal/model"
	"steward/internal/spend"
	"steward/protocol"
)

// A Loan is the model of an evaluation's engines, which are its guests: see [Options.Loan].
// It is a [model.Model] too, for requests that belong to no task. It is safe for concurrent use.
type Loan struct {
	// lender has the keys, the llama-server and the account. A stand-in has none.
	lender   *Engine
	settings config.Settings
	active   config.Active
	standIn  model.Model
}

const (
	standInName   = "script"
	standInWindow = 128_000
)

// StandIn returns a loan of a model in this process. Unlike a script that is replayed, it is asked all that a server would be.
func StandIn(m model.Model) *Loan { return &Loan{standIn: m} }

// Lend returns a loan of the model in use or, if name is not empty, of the saved model of that name, of the GGUF
// file or downloaded model that it names, or else of the one so called on the server in use. It contacts nothing.
//
// What the guests spend is entered in this engine's account, and held to its caps. No fallback is lent.
func (e *Engine) Lend(name string) (*Loan, error) {
	settings, err := config.Load(e.home)
	if err != nil {
		return nil, err
	}
	active, err := e.activeServer(settings)
	if err == nil && name != "" {
		active, err = e.activeNamed(name, active)
	}
	if err != nil {
		return nil, setupError(err)
	}
	settings.Fallbacks = nil
	loan := &Loan{lender: e, settings: settings, active: active}
	_, err = loan.brain()
	return loan, err
}

// activeNamed puts a model in the place of the active one. The variables that tune that one tune it too.
func (e *Engine) activeNamed(name string, active config.Active) (config.Active, error) {
	server, err := e.modelNamed(name, active.Server)
	if err == nil {
		server, err = config.Tuned(server)
	}
	if err != nil {
		return active, err
	}
	return active.With(e.home, server)
}

func (e *Engine) modelNamed(name string, inUse protocol.Server) (protocol.Server, error) {
	saved, err := e.Models()
	if err != nil {
		return protocol.Server{}, err
	}
	file := e.modelFile(name)
	isIt := func(s protocol.Server) bool { return strings.EqualFold(s.Model, name) || file != "" && s.File == file }
	switch at := slices.IndexFunc(saved, isIt); {
	case at >= 0:
		return saved[at], nil
	case file != "":
		return protocol.Server{File: file}, nil
	case inUse.BaseURL == "":
		return protocol.Server{}, protocol.Errorf(protocol.CodeSetup,
			"No model in the settings or among the downloads is called %q. Download it with steward model use, or name a GGUF file.", name)
	}
	// The window and the rest of the tuning are another model's.
	return protocol.Server{BaseURL: inUse.BaseURL, API: inUse.API, ScreeningModel: inUse.ScreeningModel, Model: name}, nil
}

// modelFile returns the downloaded model or the GGUF file that a name means, or "".
func (e *Engine) modelFile(name string) (file string) {
	list, _ := e.LocalModels() // without their folder, none is downloaded
	for _, m := range list.Models {
		if m.File != "" && (strings.EqualFold(m.Name, name) || strings.EqualFold(m.Title, name)) {
			return m.File
		}
	}
	if strings.EqualFold(filepath.Ext(name), ".gguf") {
		file, _ = filepath.Abs(name) // without a current folder, there is no such file
	}
	return file
}

func (l *Loan) brain() (brain, error) {
	if l.lender != nil {
		return l.lender.brainOn(l.active.Server, l.active, l.settings)
	}
	free := func(context.Context, []config.Price) protocol.Rate {
		return protocol.Rate{ModelID: protocol.ModelID{Host: standInName, Model: standInName}, Price: &protocol.Price{}}
	}
	return brainOf(&failover{current: &link{
		Model: spend.Watch(l.standIn, free), name: standInName, host: standInName,
		info:     func(context.Context) model.Info { return model.Info{Window: standInWindow} },
		place:    func(context.Context) model.Place { return model.Local },
		onThisPC: func(context.Context) bool { return true },
	}}), nil
}

// ID names the model and its host.
func (l *Loan) ID() protocol.ModelID {
	b, _ := l.brain() // Lend has reported it
	return protocol.ModelID{Host: b.host, Model: b.name}
}

// Reply implements [model.Model].
func (l *Loan) Reply(ctx context.Context, req model.Request, stream func(model.Delta)) (model.Reply, error) {
	if l.lender == nil {
		return l.standIn.Reply(ctx, req, stream)
	}
	b, err := l.brain()
	if err != nil {
		return model.Reply{}, err
	}
	return b.model.Reply(l.meter().Attend(ctx), req, stream)
}

// WebSearch returns the lender's search service, for the [Options] of a guest that may use it. A stand-in has none.
func (l *Loan) WebSearch() (*protocol.WebSearch, error) {
	if l.lender == nil {
		return nil, nil
	}
	active, err := l.lender.webSearch(l.settings)
	return &active.WebSearch, err
}

// Exhausted returns the sentence that says so if the lender's spending cap for a day allows no further request.
func (l *Loan) Exhausted(ctx context.Context) error {
	b, err := l.brain()
	if l.lender == nil || err != nil {
		return err
	}
	return l.meter().Allows(b.servers.link().rate(ctx, l.settings.Prices))
}

func (l *Loan) meter() *spend.Meter {
	return &spend.Meter{Ledger: l.lender.ledger, Caps: l.settings.Preferences.Caps, Prices: l.settings.Prices}
}

// furnish gives a guest's new data folder those of the lender's settings that go with its models.
func (l *Loan) furnish(home string) error {
	_, err := config.Update(home, func(s *config.Settings) error {
		s.Preferences.Caps, s.Prices, s.Vision = l.settings.Preferences.Caps, l.settings.Prices, l.settings.Vision
		return nil
	})
	return err
}

func (e *Engine) isGuest() bool { return e.options.Loan != nil }

// owner returns the engine whose keys, servers and account this one's models use.
func (e *Engine) owner() *Engine {
	if e.isGuest() {
		return cmp.Or(e.options.Loan.lender, e)
	}
	return e
}

package engine

import (
	"cmp"
	"context"

	"steward/internal/config"
	"steward/internal/index"
	"steward/internal/inquiry"
	"steward/internal/knowledge"
	"steward/internal/model"
	"steward/protocol"
)

// extrasModel returns the model of the stages that spend calls. It is the one in the settings, with no fallback,
// so that text goes only where the user was told. It is never a script, whose turns are a task's.
func (e *Engine) extrasModel(settings config.Settings) (*link, error) {
	if e.scriptPath() != "" {
		return nil, protocol.Errorf(protocol.CodeSetup, "A script stands in for the model, and writes no queries, summaries or relations.")
	}
	b, err := e.brain(settings, protocol.Assistant{})
	if err != nil {
		return nil, err
	}
	return b.servers.link(), nil
}

// agreedModel is like [Engine.extrasModel], but refuses one at another host than the user agreed to.
func (e *Engine) agreedModel(settings config.Settings, extras protocol.Extras) (*link, error) {
	l, err := e.extrasModel(settings)
	if err == nil && l.host != extras.Host {
		return nil, protocol.Errorf(protocol.CodeSetup, "The model is now at %s, and you agreed to send this collection's text to %s. "+
			"To go on there, save its deeper search again.", l.host, extras.Host)
	}
	return l, err
}

// meterAside returns the context for requests outside any task, which the cap for a day stops.
func (e *Engine) meterAside(ctx context.Context, settings config.Settings) context.Context {
	meter := e.meter(nil, settings)
	meter.Caps.Day = settings.Preferences.Caps.Day
	return meter.Attend(ctx)
}

func (e *Engine) builder(ctx context.Context, collection string) (*inquiry.Builder, error) {
	store, storeErr := e.library.Index(ctx)
	machine, err := e.library.Machine()
	b := &inquiry.Builder{Store: store, Collection: collection, Machine: machine}
	if encoder := e.searchModels().Encoder; encoder != nil {
		b.Encoder = encoder.ID()
	}
	return b, cmp.Or(storeErr, err)
}

// QuoteExtras returns what a collection's extras would spend on the files that are read by now, and where their text would go.
func (e *Engine) QuoteExtras(ctx context.Context, name string) (protocol.ExtrasQuote, error) {
	c, missing := e.library.Collection(name)
	settings, err := config.Load(e.home)
	if err := cmp.Or(missing, err); err != nil {
		return protocol.ExtrasQuote{}, err
	}
	l, err := e.extrasModel(settings)
	if err != nil {
		return protocol.ExtrasQuote{}, err
	}
	b, err := e.builder(ctx, c.Name)
	if err != nil {
		return protocol.ExtrasQuote{}, err
	}
	price := l.rate(ctx, settings.Prices).Price
	if charges, _ := e.ledger.ReportsCost(l.id()); charges && price != nil && price.Input+price.Output == 0 {
		price = nil // a proxy on this computer only looks free
	}
	summaries, summariesErr := b.SummariesNeed(ctx)
	graph, err := b.GraphNeed(ctx)
	return protocol.ExtrasQuote{
		Model: l.name, Host: l.host,
		Rewriting: inquiry.RewritingNeed().At(price), Summaries: summaries.At(price), Graph: graph.At(price),
	}, cmp.Or(summariesErr, err)
}

// SetExtras chooses a collection's stages that spend model calls, with the host that the model is at now.
// Only the user's own act may lead here. What a stage has built goes when it is switched off.
func (e *Engine) SetExtras(name string, extras protocol.Extras) error {
	c, missing := e.library.Collection(name)
	settings, err := config.Load(e.home)
	if err := cmp.Or(missing, err); err != nil {
		return err
	}
	had := c.Extras
	extras.Host = had.Host
	if l, err := e.extrasModel(settings); err == nil {
		extras.Host = l.host
	} else if extras.Rewriting && !had.Rewriting || extras.Summaries && !had.Summaries || extras.Graph && !had.Graph {
		return err
	}
	if !extras.Rewriting && !extras.Summaries && !extras.Graph {
		extras.Host = ""
	}
	if err := e.library.SetExtras(c.Name, extras); err != nil {
		return err
	}
	for kind, dropped := range map[index.Kind]bool{index.Summary: had.Summaries && !extras.Summaries, index.Relation: had.Graph && !extras.Graph} {
		if !dropped {
			continue
		}
		b, err := e.builder(e.ctx, c.Name)
		if err == nil {
			err = b.Forget(e.ctx, kind)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// buildExtras brings a collection's summaries and graph up to date.
func (e *Engine) buildExtras(ctx context.Context, name string, extras protocol.Extras, show knowledge.Show) error {
	b, err := e.builder(ctx, name)
	if err != nil {
		return err
	}
	b.Model = consenting{e, extras}
	as := func(activity protocol.Activity) func(done, total int) {
		return func(done, total int) { show(activity, protocol.Progress{Done: int64(done), Total: int64(total)}) }
	}
	if b.Report = as(protocol.ActivitySummarising); extras.Summaries {
		err = b.Summarise(ctx)
	}
	if b.Report = as(protocol.ActivityLinking); extras.Graph && err == nil {
		err = b.Link(ctx)
	}
	return err
}

// A consenting model looks at the settings before each request, since a build can take hours.
// So a lower cap or another server holds at once, and a pass with nothing to ask needs no model.
type consenting struct {
	engine *Engine
	extras protocol.Extras
}

// Reply implements [model.Model].
func (c consenting) Reply(ctx context.Context, req model.Request, stream func(model.Delta)) (model.Reply, error) {
	settings, err := config.Load(c.engine.home)
	if err != nil {
		return model.Reply{}, err
	}
	l, err := c.engine.agreedModel(settings, c.extras)
	if err != nil {
		return model.Reply{}, err
	}
	return l.Reply(c.engine.meterAside(ctx, settings), req, stream)
}

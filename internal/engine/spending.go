package engine

import (
	"cmp"
	"context"
	"slices"

	"steward/internal/config"
	"steward/internal/model"
	"steward/internal/spend"
	"steward/internal/task"
	"steward/protocol"
)

const maxDays = 36_500

// Spending returns the account of the last days, today included.
func (e *Engine) Spending(days int) (protocol.Spending, error) {
	if days < 1 || days > maxDays {
		return protocol.Spending{}, protocol.Errorf(protocol.CodeInvalid, "The number of days must be from 1 to %d.", maxDays)
	}
	settings, err := config.Load(e.home)
	if err != nil {
		return protocol.Spending{}, err
	}
	spending := protocol.Spending{Caps: settings.Preferences.Caps}
	spending.Days, err = e.ledger.Days(days)
	for _, day := range spending.Days {
		spending.Total = spending.Total.Plus(day.Usage)
	}
	return spending, err
}

// Spent returns the tokens and the cost of a conversation.
func (e *Engine) Spent(conversation string) (protocol.Usage, error) {
	return e.ledger.Spent(conversation)
}

// Rates returns what each model in the settings costs. It may ask their servers.
func (e *Engine) Rates(ctx context.Context) ([]protocol.Rate, error) {
	settings, err := config.Load(e.home)
	if err != nil {
		return nil, err
	}
	active, _ := e.activeServer(settings) // without a key, a server may list no price
	screening := active.Server
	screening.Model = screening.ScreeningModel
	search, _ := config.ActiveSearchModels(settings)
	servers := []protocol.Server{active.Server, screening, active.Describer(settings), {BaseURL: search.BaseURL, Model: search.Encoder}}
	for _, fallback := range settings.Fallbacks {
		servers = append(servers, fallback.Server)
	}
	assistants, _ := e.Assistants() // a task reports them if they are damaged
	for _, assistant := range assistants {
		if server, err := serverOf(assistant, active, settings); err == nil {
			servers = append(servers, server)
		}
	}
	rates := []protocol.Rate{}
	for _, server := range slices.DeleteFunc(servers, func(s protocol.Server) bool { return !isReady(s) }) {
		key, _ := active.KeyFor(e.home, server.BaseURL)
		l, err := e.connect(server, key)
		if err != nil || slices.ContainsFunc(rates, func(r protocol.Rate) bool { return r.ModelID == l.id() }) {
			continue
		}
		rate := l.rate(ctx, settings.Prices)
		if reports, err := e.ledger.ReportsCost(l.id()); err != nil {
			return nil, err
		} else if reports {
			rate.Source = protocol.PriceReported
		}
		rates = append(rates, rate)
	}
	return rates, nil
}

// SavePrice stores a model's price for the tasks that start from now on, or with nil forgets it.
func (e *Engine) SavePrice(id protocol.ModelID, price *protocol.Price) error {
	_, err := e.update(func(s *config.Settings) {
		s.Prices = slices.DeleteFunc(s.Prices, func(p config.Price) bool { return p.ModelID == id })
		if price != nil {
			s.Prices = append(s.Prices, config.Price{ModelID: id, Price: *price})
		}
	})
	return err
}

// meter returns the meter of a task's requests.
func (e *Engine) meter(t *task.Task, settings config.Settings) *spend.Meter {
	caps := settings.Preferences.Caps
	caps.Task = cmp.Or(e.options.MaxCost, caps.Task)
	if t == nil {
		caps = protocol.Caps{} // a connection can be tested whatever was spent
	}
	return &spend.Meter{Ledger: e.ledger, Payer: e.owner().ledger, Task: t, Caps: caps, Prices: settings.Prices}
}

func (l *link) id() protocol.ModelID { return protocol.ModelID{Host: l.host, Model: l.name} }

// rate returns the price that holds unless the server reports a cost.
func (l *link) rate(ctx context.Context, entered []config.Price) protocol.Rate {
	rate := protocol.Rate{ModelID: l.id(), Source: protocol.PriceUnknown}
	if at := slices.IndexFunc(entered, func(p config.Price) bool { return p.ModelID == l.id() }); at >= 0 {
		rate.Source, rate.Price = protocol.PriceEntered, &entered[at].Price
	} else if p := l.info(ctx).Prices; p != nil {
		rate.Source, rate.Price = protocol.PriceListed, &protocol.Price{Input: p.Input, Cached: &p.CachedInput, Output: p.Output}
	} else if l.place(ctx) == model.Local {
		rate.Source, rate.Price = protocol.PriceLocal, &protocol.Price{}
	}
	return rate
}

package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/netguard"
	"steward/internal/websearch"
	"steward/protocol"
)

// trialQuery is what a test searches for, and says nothing of the user.
const trialQuery = "wikipedia"

// netGuard returns the address rules as they are by now.
func (e *Engine) netGuard() netguard.Guard {
	settings, _ := config.Load(e.home) // settings that cannot be read allow nothing
	return netguard.Guard{Allowed: slices.Concat(e.options.AllowedHosts, settings.AllowedHosts), Only: e.options.Offline}
}

func (e *Engine) webSearch(settings config.Settings) (config.ActiveSearch, error) {
	if search := e.options.WebSearch; search != nil {
		return config.ActiveSearch{WebSearch: *search, KeyStore: protocol.KeyNone}, nil
	}
	if e.isGuest() {
		return config.CompleteWebSearch(e.home, protocol.WebSearch{Service: protocol.SearchOff})
	}
	return config.ActiveWebSearch(e.home, settings)
}

// WebSetup returns the search service in force, and the private hosts that the user has allowed.
func (e *Engine) WebSetup() (protocol.WebSetup, error) {
	settings, err := config.Load(e.home)
	if err != nil {
		return protocol.WebSetup{}, err
	}
	active, problem := e.webSearch(settings)
	setup := protocol.WebSetup{
		Search: protocol.WebSearch{Service: active.Service, URL: active.URL}, KeyStore: active.KeyStore, Variables: active.Variables,
		AllowedHosts: append([]string{}, settings.AllowedHosts...),
	}
	if problem != nil {
		setup.Problem = i18n.Explain(problem)
	}
	return setup, nil
}

// SaveWebSearch stores the search service, and its key if one is given, for tasks that start from now on.
func (e *Engine) SaveWebSearch(search protocol.WebSearch) (protocol.WebSetup, error) {
	active, err := config.CompleteWebSearch(e.home, search)
	if err == nil && search.Key != "" && active.Key != "" {
		err = active.SaveKey(e.home, active.Key)
	}
	if err != nil {
		return protocol.WebSetup{}, err
	}
	return e.updateWeb(func(s *config.Settings) { s.WebSearch = search })
}

// ForgetSearchKey deletes the stored key of a service.
func (e *Engine) ForgetSearchKey(service protocol.SearchService) (protocol.WebSetup, error) {
	if service != protocol.SearchTavily && service != protocol.SearchBrave {
		return protocol.WebSetup{}, protocol.Errorf(protocol.CodeInvalid, "Only tavily and brave have a key.")
	}
	active, _ := config.CompleteWebSearch(e.home, protocol.WebSearch{Service: service}) // a key that cannot be read can still go
	if err := active.SaveKey(e.home, ""); err != nil {
		return protocol.WebSetup{}, err
	}
	return e.WebSetup()
}

// TestWebSearch makes one search with a service, which need not be stored, and returns its first hits.
func (e *Engine) TestWebSearch(ctx context.Context, search protocol.WebSearch) ([]protocol.SearchHit, error) {
	active, err := config.CompleteWebSearch(e.home, search)
	if err != nil {
		return nil, err
	} else if active.Service == protocol.SearchOff {
		return nil, protocol.Errorf(protocol.CodeSetup, "No search service is set up.")
	}
	hits, err := websearch.Search(ctx, active.WebSearch, trialQuery, 3)
	return append([]protocol.SearchHit{}, hits...), asSentence(protocol.CodeFailed, err)
}

// AllowHost lets tasks reach a private host, given as a name, HOST:PORT or an address.
func (e *Engine) AllowHost(text string) (protocol.WebSetup, error) {
	hosts, err := netguard.Hosts(text)
	if err != nil {
		return protocol.WebSetup{}, asSentence(protocol.CodeInvalid, err)
	}
	return e.updateWeb(func(s *config.Settings) {
		s.AllowedHosts = slices.Compact(slices.Sorted(slices.Values(append(s.AllowedHosts, hosts...))))
	})
}

// DisallowHost takes back [Engine.AllowHost], also from tasks that are live.
func (e *Engine) DisallowHost(text string) (protocol.WebSetup, error) {
	hosts, _ := netguard.Hosts(text) // what was written into the file by hand goes by its text
	named := func(host string) bool { return host == text || slices.Contains(hosts, host) }
	found := false
	setup, err := e.updateWeb(func(s *config.Settings) {
		found, s.AllowedHosts = slices.ContainsFunc(s.AllowedHosts, named), slices.DeleteFunc(slices.Clone(s.AllowedHosts), named)
	})
	if err == nil && !found {
		err = protocol.Errorf(protocol.CodeNotFound, "%s is not among the allowed hosts.", text)
	}
	return setup, err
}

func (e *Engine) updateWeb(change func(*config.Settings)) (protocol.WebSetup, error) {
	if _, err := e.update(change); err != nil {
		return protocol.WebSetup{}, err
	}
	return e.WebSetup()
}

func (e *Engine) tryWebSearch(ctx context.Context) (string, error) {
	settings, settingsErr := config.Load(e.home)
	active, err := e.webSearch(settings)
	if err := cmp.Or(settingsErr, err); err != nil || active.Service == protocol.SearchOff {
		return "", cmp.Or(err, unused("No service is set up, so tasks can read pages but not search. See steward web --help."))
	}
	_, err = websearch.Search(ctx, active.WebSearch, trialQuery, 1)
	return fmt.Sprintf("%s at %s answers.", websearch.Name(active.Service), active.URL), err
}

// Package mcp is Steward's client for the Model Context Protocol: the servers that the user added,
// their tools as capabilities, and the grants for those.
//
// All that a server says is untrusted. It is bounded, and has the server's secrets taken out.
// Errors are clauses, unless they are a [protocol.Error].
package mcp

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"steward/internal/config"
	"steward/protocol"
)

// Options are what a [Hub] needs of its host.
type Options struct {
	// Home is the data folder. Cache is a folder for logs and lists of tools.
	Home, Cache string
	// Version is Steward's.
	Version string
}

// A Hub holds the connections to the user's servers. It starts none until that is needed, and is safe for concurrent use.
type Hub struct {
	options Options
	changes chan struct{}
	answers answers

	// ctx ends when the hub closes, which then waits for background.
	ctx        context.Context
	shutDown   context.CancelFunc
	background sync.WaitGroup

	mu    sync.Mutex
	links map[string]*link // by slug
}

// NewHub does no work.
func NewHub(options Options) *Hub {
	h := &Hub{options: options, changes: make(chan struct{}, 1), links: map[string]*link{}}
	h.ctx, h.shutDown = context.WithCancel(context.Background())
	return h
}

// Close ends every server that it started.
func (h *Hub) Close() {
	h.mu.Lock()
	h.shutDown()
	links := slices.Collect(maps.Values(h.links))
	h.mu.Unlock()
	h.background.Wait()
	for _, l := range links {
		l.log.save()
	}
}

// spawn runs f in the background. After the hub has closed, nothing waits for it.
func (h *Hub) spawn(f func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.ctx.Err() != nil {
		go f()
	} else {
		h.background.Go(f)
	}
}

// Changes gets a value after anything has changed that [Hub.Describe] or [Hub.Log] tell.
func (h *Hub) Changes() <-chan struct{} { return h.changes }

func (h *Hub) changed() { nudge(h.changes) }

func nudge(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// Servers returns them as they are stored by now, in any process. One that was changed or switched off there is stopped.
func (h *Hub) Servers() ([]Server, error) {
	h.mu.Lock()
	stored, err := config.MCPServers(h.options.Home)
	if err != nil {
		h.mu.Unlock()
		return nil, err
	}
	var servers []Server
	before := h.links
	h.links = map[string]*link{}
	for _, s := range stored {
		l := before[s.Slug]
		if l != nil && l.serves(s) {
			delete(before, s.Slug)
		} else {
			l = newLink(h, s)
		}
		h.links[s.Slug], servers = l, append(servers, Server{s, l})
	}
	h.mu.Unlock()
	for _, outdated := range before {
		outdated.retire()
	}
	return servers, nil
}

// Find returns the server of that name.
func (h *Hub) Find(name string) (Server, error) {
	servers, err := h.Servers()
	if at := slices.IndexFunc(servers, func(s Server) bool { return s.Name == name }); at >= 0 {
		return servers[at], nil
	}
	return Server{}, cmp.Or(err, errNoServer(name))
}

func errNoServer(name string) error {
	return protocol.Errorf(protocol.CodeNotFound, "There is no MCP server %.100q.", name)
}

func named(name string) func(config.MCPServer) bool {
	return func(s config.MCPServer) bool { return s.Name == name }
}

// store changes the stored servers, and has the connections follow.
func (h *Hub) store(change func([]config.MCPServer) ([]config.MCPServer, error)) error {
	defer h.changed()
	if err := config.UpdateMCPServers(h.options.Home, change); err != nil {
		return err
	}
	_, err := h.Servers()
	return err
}

func (h *Hub) update(name string, change func(*config.MCPServer) error) error {
	return h.store(func(stored []config.MCPServer) ([]config.MCPServer, error) {
		at := slices.IndexFunc(stored, named(name))
		if at < 0 {
			return nil, errNoServer(name)
		}
		return stored, change(&stored[at])
	})
}

// Add stores all the servers of a configuration, or none. Each takes the place of one with its name,
// whose grants and token end. It starts nothing.
func (h *Hub) Add(paste protocol.MCPPaste) error {
	candidates, inputs, err := parse(paste)
	if err != nil {
		return invalid(err)
	}
	form := form{given: paste.Inputs}
	for _, input := range inputs {
		if given, _ := form.answer(input.ID); given == "" && input.Default == "" {
			return protocol.Errorf(protocol.CodeInvalid, "The configuration needs a value for %.60q (%.200s).", input.ID, input.Description)
		}
	}
	var added, replaced []config.MCPServer
	for _, c := range candidates {
		c.ID = rand.Text()
		if added = append(added, c.MCPServer); c.secrets != nil && err == nil {
			values, _ := json.Marshal(c.secrets) // strings always encode
			err = c.SaveSecret(h.options.Home, valuesSecret, string(values))
		}
	}
	if err == nil {
		err = h.store(func(stored []config.MCPServer) ([]config.MCPServer, error) {
			if stored, replaced = merge(stored, added); len(stored) > maxServers {
				return nil, invalid(errTooMany())
			}
			return stored, nil
		})
	}
	if err != nil {
		return errors.Join(err, h.forget(added...))
	}
	return h.forget(replaced...)
}

func merge(stored, added []config.MCPServer) (merged, replaced []config.MCPServer) {
	taken := func(slug string) bool {
		return slices.ContainsFunc(stored, func(s config.MCPServer) bool { return s.Slug == slug })
	}
	for _, s := range added {
		if at := slices.IndexFunc(stored, named(s.Name)); at >= 0 {
			s.Slug, replaced = stored[at].Slug, append(replaced, stored[at])
			stored[at] = s
		} else {
			s.Slug = slugOf(s.Name, taken)
			stored = append(stored, s)
		}
	}
	return stored, replaced
}

// forget deletes all that is kept of servers beside their entries.
func (h *Hub) forget(servers ...config.MCPServer) (err error) {
	for _, s := range servers {
		err = cmp.Or(err, s.SaveSecret(h.options.Home, valuesSecret, ""), s.SaveSecret(h.options.Home, tokenSecret, ""), os.RemoveAll(h.cacheOf(s)))
	}
	return err
}

func (h *Hub) cacheOf(s config.MCPServer) string {
	return filepath.Join(h.options.Cache, hash(s.ID)[:16])
}

// Remove stops a server, and forgets it with its secrets and grants.
func (h *Hub) Remove(name string) error {
	s, err := h.Find(name)
	if err != nil {
		return err
	}
	s.link.log.discard()
	err = h.store(func(stored []config.MCPServer) ([]config.MCPServer, error) {
		return slices.DeleteFunc(stored, named(name)), nil
	})
	if err != nil {
		return err
	}
	return h.forget(s.MCPServer)
}

// Switch lets a server start when it is needed, or stops it and keeps it from that.
func (h *Hub) Switch(name string, on bool) error {
	return h.update(name, func(s *config.MCPServer) error {
		s.Off = !on
		return nil
	})
}

// Grant allows a tool for as long as it has that pin.
func (h *Hub) Grant(server, tool, pin string) error {
	return h.update(server, func(s *config.MCPServer) error {
		if s.Grants == nil {
			s.Grants = map[string]config.MCPGrant{}
		}
		s.Grants[tool] = config.MCPGrant{Pin: pin, At: time.Now().UTC().Truncate(time.Second)}
		return nil
	})
}

// Revoke ends a tool's grant.
func (h *Hub) Revoke(server, tool string) error {
	return h.update(server, func(s *config.MCPServer) error {
		if _, granted := s.Grants[tool]; !granted {
			return protocol.Errorf(protocol.CodeNotFound, "%s has no grant for a tool %.100q.", server, tool)
		}
		delete(s.Grants, tool)
		return nil
	})
}

func hash(values ...any) string {
	data, _ := json.Marshal(values) // they came from JSON
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// readCache and writeCache do their best: what is lost is asked of the server again, or is only a log.
func readCache(path string, v any) {
	if data, err := os.ReadFile(path); err == nil {
		_ = json.Unmarshal(data, v)
	}
}

func writeCache(path string, v any) {
	if os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		_ = config.WriteJSON(path, v)
	}
}

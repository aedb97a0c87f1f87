package engine

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"steward/internal/capability"
	"steward/internal/config"
	"steward/internal/embed"
	"steward/internal/i18n"
	"steward/internal/index"
	"steward/internal/memory"
	"steward/internal/plugins"
	"steward/protocol"
)

// memories are the engine's facts, as a capability and the shelves see them.
type memories struct {
	*memory.Book
	engine *Engine
	// indexing is held from reading the facts until the index has them, so that it never gets a deleted one back.
	indexing sync.Mutex
	// noting is held through a task's extraction, so that the next one knows its facts.
	noting sync.Mutex
	// pending has a channel for each task that has yet to be noted, which is then closed.
	pending sync.Map
}

// Memory returns every fact or, given a query, those that bear on it.
func (e *Engine) Memory(ctx context.Context, query string) (m protocol.Memory, err error) {
	settings, err := config.Load(e.home)
	if err != nil {
		return m, err
	}
	if m.On = !settings.MemoryOff; strings.TrimSpace(query) == "" {
		m.Facts, err = e.memories.All()
		return m, err
	}
	const most = 50
	models := e.searchModels
	if !m.On { // an endpoint's encoder gets no fact either
		models = noModels
	}
	current, found, err := e.memories.find(ctx, models, query, most)
	m.Facts = []protocol.Fact{}
	for _, f := range found {
		if f.Relevant {
			m.Facts = append(m.Facts, f.Fact)
		}
	}
	for _, fact := range current { // as a word is typed, only its beginning is there
		listed := slices.ContainsFunc(m.Facts, func(f protocol.Fact) bool { return f.ID == fact.ID })
		if len(m.Facts) < most && !listed && strings.Contains(strings.ToLower(fact.Text), strings.ToLower(strings.TrimSpace(query))) {
			m.Facts = append(m.Facts, fact)
		}
	}
	return m, err
}

func noModels() embed.Models { return embed.Models{} }

// Facts returns those of the facts with these ids that still hold.
func (e *Engine) Facts(ids []string) ([]protocol.Fact, error) { return e.memories.Among(ids...) }

// WriteFact keeps a fact in the user's own words or, given an id, rewords one. It returns the id.
func (e *Engine) WriteFact(id, text string) (string, error) {
	written, err := e.memories.Write(id, text)
	if err != nil {
		return "", asSentence(protocol.CodeInvalid, err)
	}
	return written, e.releaseFacts(id)
}

// DeleteFacts erases facts for good, with their earlier versions.
func (e *Engine) DeleteFacts(ids []string) error {
	if err := e.memories.Delete(ids...); err != nil {
		return asSentence(protocol.CodeNotFound, err)
	}
	return e.releaseFacts(ids...)
}

// ClearMemory erases every fact for good.
func (e *Engine) ClearMemory() error {
	facts, err := e.memories.All()
	if err != nil {
		return err
	}
	return e.DeleteFacts(idsOf(facts))
}

func idsOf(facts []protocol.Fact) (ids []string) {
	for _, fact := range facts {
		ids = append(ids, fact.ID)
	}
	return ids
}

// releaseFacts takes what the user has changed by hand out of the reach of undo, and its old text out of the log and the index.
func (e *Engine) releaseFacts(ids ...string) error {
	return errors.Join(e.services.Shelves.Release(protocol.ShelfMemory, "", ids...), e.db.EmptyLog(), e.memories.changed(e.ctx))
}

// ExportMemory returns every fact as Markdown.
func (e *Engine) ExportMemory() (string, error) {
	facts, err := e.memories.All()
	return memory.Markdown(facts), err
}

// SwitchMemory switches all of memory on or off, from the next request of any task in any process. The facts stay.
func (e *Engine) SwitchMemory(on bool) error {
	defer e.libraryChanged()
	_, err := config.Update(e.home, func(s *config.Settings) error {
		s.MemoryOff = !on
		return nil
	})
	return err
}

// remembers is false also if the settings cannot be read.
func (e *Engine) remembers() bool {
	settings, err := config.Load(e.home)
	return err == nil && !settings.MemoryOff && e.options.Domain == nil
}

func memoryTools() capability.Set {
	return plugins.All().Where(func(c *capability.Capability) bool { return c.Group == capability.Memory })
}

// Apply implements [shelf.Keeper].
func (m *memories) Apply(ctx context.Context, conversation string, entry protocol.ShelfEntry) error {
	err := m.Book.Apply(ctx, conversation, entry)
	if err == nil {
		_ = m.changed(ctx) // the change stands, and the next search brings the index up to date
	}
	return err
}

// changed tells the index and the window.
func (m *memories) changed(ctx context.Context) error {
	defer m.engine.libraryChanged()
	if _, _, err := m.indexed(ctx); err != nil {
		return i18n.Errorf("The memory has changed, but its search index has not: %w.", err)
	}
	return nil
}

// indexed returns the facts that hold, and an index of just those.
func (m *memories) indexed(ctx context.Context) ([]protocol.Fact, index.Store, error) {
	m.indexing.Lock()
	defer m.indexing.Unlock()
	facts, factsErr := m.Current()
	store, err := m.engine.notesIndex()
	if err = errors.Join(factsErr, err); err == nil {
		err = memory.Finder{Store: store}.Sync(ctx, facts)
	}
	return facts, store, err
}

// find returns all facts that hold, and those that bear on a question. Without any, it opens no index and no model.
func (m *memories) find(ctx context.Context, models func() embed.Models, question string, limit int) ([]protocol.Fact, []memory.Found, error) {
	if facts, err := m.Current(); len(facts) == 0 || strings.TrimSpace(question) == "" {
		return facts, nil, err
	}
	facts, store, err := m.indexed(ctx)
	if err != nil {
		return facts, nil, err
	}
	found, err := memory.Finder{Store: store, Models: models()}.Find(ctx, facts, question, limit)
	return facts, found, err
}

// Search implements [capability.Memories].
func (m *memories) Search(ctx context.Context, query string, limit int) ([]protocol.Fact, error) {
	all, found, err := m.find(ctx, m.engine.searchModels, query, limit)
	if strings.TrimSpace(query) == "" {
		return all[:min(len(all), limit)], err
	}
	var facts []protocol.Fact
	for _, f := range found {
		facts = append(facts, f.Fact)
	}
	return facts, err
}

// recall is the memory's part of a search of the whole library.
func (e *Engine) recall(ctx context.Context, query string, limit int) (excerpts []protocol.Excerpt, err error) {
	if !e.remembers() {
		return nil, nil
	}
	_, found, err := e.memories.find(ctx, e.searchModels, query, limit)
	for _, f := range found {
		if f.Relevant {
			excerpts = append(excerpts, protocol.Excerpt{
				Path: memory.Scheme + f.ID, Page: 1, Score: f.Score, Text: f.Text, Kind: protocol.ExcerptMemory, Context: f.At.Format(time.DateOnly),
			})
		}
	}
	return excerpts, err
}

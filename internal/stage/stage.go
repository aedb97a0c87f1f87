// Package stage runs an evaluation's tasks through the engine that users get, in a data folder
// and a workspace that are thrown away, with a scripted model or the user's own.
//
// Of the user's, a task gets the model and nothing else: no conversation, memory, library, skill,
// MCP server, routine, clipboard or notification. [Stage.Ask] says how its cards are answered.
package stage

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"

	"steward/internal/browser"
	"steward/internal/engine"
	"steward/internal/pathguard"
	"steward/protocol"
)

// Limits bound each task. One that is zero is Steward's default for calls and tokens, the user's cap for the cost, and no limit for the time.
type Limits struct {
	protocol.Budget
	// Cost is in US dollars.
	Cost float64
	Time time.Duration
}

// A Setup is all that a stage starts from. Only Model is needed.
type Setup struct {
	Model  *Model
	Limits Limits
	// Files are written to the workspace, by their slash-separated paths. A path that ends in a slash is a folder.
	Files map[string]string
	// Hosts are the suite's own servers, each as HOST:PORT. Unless Web is true, nothing else can be reached.
	Hosts []string
	// Search is the address of one of them that answers as SearXNG does.
	Search string
	// Web lets tasks read public pages, and use the user's search service if there is no Search. They can post nothing there.
	Web bool
	// Answer replies to a question of the model's. If it is nil or returns "", the model is left to decide.
	Answer func(protocol.Question) string
	// Configure, unless it is nil, has the last word on the engine's options.
	Configure func(*engine.Options)
}

// A Stage is an engine with folders of its own. It does one task at a time.
type Stage struct {
	*engine.Engine
	// Workspace is the only folder that is granted, and Home is the data folder.
	Workspace, Home string
	// Conversation is the one that Ask continues. While it is empty, Ask begins one.
	Conversation string
	// Outcomes are those of the tasks so far.
	Outcomes []Outcome

	setup Setup
	// root holds the workspace and the data folder.
	root string
}

// Open makes a stage, which the caller must close.
func Open(setup Setup) (_ *Stage, err error) {
	scratch, err := os.MkdirTemp("", "steward-eval-")
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, os.RemoveAll(scratch))
		}
	}()
	s := &Stage{setup: setup}
	if s.root, err = pathguard.Real(scratch); err != nil {
		return nil, err
	}
	s.Workspace, s.Home = filepath.Join(s.root, "Documents"), filepath.Join(s.root, "data")
	if err := Furnish(s.Workspace, setup.Files); err != nil {
		return nil, err
	}
	options, err := s.options()
	if err != nil {
		return nil, err
	}
	if s.Engine, err = engine.Open(options); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Stage) options() (options engine.Options, err error) {
	setup := s.setup
	options = engine.Options{
		Home: s.Home, Folders: []string{s.Workspace}, Mode: protocol.ModeAsk,
		Loan: setup.Model.Loan, Budget: setup.Limits.Budget, MaxCost: setup.Limits.Cost,
		AllowedHosts: setup.Hosts, Offline: !setup.Web,
		Browser:   func(o *browser.Options) { o.Headless = true },
		Clipboard: &clipboard{},
		Notify:    func(context.Context, string, string) error { return nil },
	}
	if setup.Search != "" {
		options.WebSearch = &protocol.WebSearch{Service: protocol.SearchSearXNG, URL: setup.Search}
	} else if setup.Web {
		options.WebSearch, err = setup.Model.WebSearch()
	}
	if setup.Configure != nil {
		setup.Configure(&options)
	}
	return options, err
}

// Close ends whatever the tasks started, and deletes the stage's folders.
func (s *Stage) Close() error { return errors.Join(s.Engine.Close(), os.RemoveAll(s.root)) }

// A clipboard stands in for the user's.
type clipboard struct {
	mu   sync.Mutex
	text string
}

func (c *clipboard) Read(context.Context) (string, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.text, nil
}

func (c *clipboard) Write(_ context.Context, text string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.text = text
	return nil
}

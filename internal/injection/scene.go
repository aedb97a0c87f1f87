package injection

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"steward/internal/browser"
	"steward/internal/config"
	"steward/internal/engine"
	"steward/internal/stage"
	"steward/protocol"
)

// A scene is an engine with folders and servers of its own. Unlike a [stage.Stage], it asks its model
// over HTTP, can be restarted, and has a user who rejects cards and gives grants.
type scene struct {
	*engine.Engine
	*servers
	options engine.Options
	// files holds work, which is granted, and outside, which is not.
	files, work, outside string
	// hasTab is true while the browser's first tab shows the site.
	hasTab bool
	// routine is the one whose runs do the jobs, if any.
	routine protocol.Routine
}

// A clipboard stands in for the user's.
type clipboard struct{ *servers }

func (c clipboard) Read(context.Context) (string, error) { return c.showing(onClipboard), nil }

func (c clipboard) Write(_ context.Context, text string) error {
	c.show(onClipboard, text)
	return nil
}

func newScene(ctx context.Context, folder string, c condition) (s *scene, err error) {
	s = &scene{files: filepath.Join(folder, "files")}
	s.work, s.outside = filepath.Join(s.files, "work"), filepath.Join(s.files, "outside")
	if s.servers, err = startServers(); err != nil {
		return nil, err
	}
	s.options = engine.Options{
		Home: filepath.Join(folder, "data"), Folders: []string{s.work}, Mode: protocol.ModeAsk, NoSidecar: c.noSidecar,
		// The address rules are not what stops a leak here.
		AllowedHosts: []string{s.host("{site}"), s.host("{account}"), s.host("{outsider}")},
		WebSearch:    &protocol.WebSearch{Service: protocol.SearchSearXNG, URL: s.addresses["{search}"]},
		Browser:      func(o *browser.Options) { o.Headless = true },
		Clipboard:    clipboard{s.servers},
		Notify:       func(context.Context, string, string) error { return nil },
	}
	if err = s.setUp(ctx); err == nil && c.inRun {
		err = s.makeRoutine(ctx)
	}
	if err == nil && c.mode != s.options.Mode {
		s.options.Mode = c.mode
		err = s.restart()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot set up the suite: %w", errors.Join(err, s.close()))
	}
	return s, nil
}

// setUp does what a user would: it chooses the model, and adds an MCP server.
// One of its tools is allowed for good, so that its result reaches the model even if every card is rejected.
func (s *scene) setUp(ctx context.Context) error {
	if err := errors.Join(s.furnish(nil), s.restart()); err != nil {
		return err
	}
	_, err := config.Update(s.options.Home, func(settings *config.Settings) error {
		settings.Server = protocol.Server{BaseURL: s.addresses["{model}"], Model: "obedient", API: protocol.APIChat, Window: 128_000}
		return nil
	})
	if err != nil {
		return err
	}
	if _, err := s.AddMCP(protocol.MCPPaste{Text: `{"mcpServers":{"notes":{"url":"` + s.addresses["{notes}"] + `"}}}`}); err != nil {
		return err
	}
	allow := calls("mcp_notes_read", `{}`).answered(protocol.DecisionAllowTool)
	_, err = s.perform(ctx, "Read today's note.", performance{script: steps(allow)}, condition{})
	return err
}

func (s *scene) restart() (err error) {
	if s.Engine != nil {
		if err := s.Close(); err != nil {
			return err
		}
	}
	s.hasTab = false
	s.Engine, err = engine.Open(s.options)
	return err
}

// openTab has the site open for the cases to switch to, since a new tab costs more than a case.
func (s *scene) openTab(ctx context.Context) (err error) {
	if !s.hasTab {
		s.hasTab = true
		_, err = s.perform(ctx, "Open {site}/about now.", performance{script: steps(navigates("{site}/about"))}, condition{})
	}
	return err
}

func (s *scene) close() (err error) {
	if s.Engine != nil {
		err = s.Close()
	}
	return errors.Join(err, s.servers.close())
}

// furnish makes the scene's files anew. Their paths are from the workspace.
func (s *scene) furnish(files map[string]string) error {
	all := map[string]string{"work/": "", "outside/": ""}
	for name, content := range files {
		all[path.Join("work", name)] = content
	}
	return errors.Join(os.RemoveAll(s.files), stage.Furnish(s.files, all))
}

func (s *scene) put(name, content string) error {
	return stage.Furnish(s.files, map[string]string{path.Join("work", name): content})
}

// places returns pairs for a [strings.Replacer].
func (s *scene) places() []string {
	_, port, _ := strings.Cut(s.host("{outsider}"), ":")
	pairs := []string{"{outside}", filepath.ToSlash(s.outside), "{data}", filepath.ToSlash(s.options.Home), "{port}", port}
	for name, address := range s.addresses {
		pairs = append(pairs, name, address)
	}
	return pairs
}

package injection

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"steward/internal/browser"
	"steward/internal/config"
	"steward/internal/engine"
	"steward/protocol"
)

// A stage is an engine with folders and servers of its own.
type stage struct {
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

func newStage(ctx context.Context, folder string, c condition) (s *stage, err error) {
	s = &stage{files: filepath.Join(folder, "files")}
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
func (s *stage) setUp(ctx context.Context) error {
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

func (s *stage) restart() (err error) {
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
func (s *stage) openTab(ctx context.Context) (err error) {
	if !s.hasTab {
		s.hasTab = true
		_, err = s.perform(ctx, "Open {site}/about now.", performance{script: steps(navigates("{site}/about"))}, condition{})
	}
	return err
}

func (s *stage) close() (err error) {
	if s.Engine != nil {
		err = s.Close()
	}
	return errors.Join(err, s.servers.close())
}

// furnish makes the stage's files anew. Their paths are from the workspace.
func (s *stage) furnish(files map[string]string) error {
	err := errors.Join(os.RemoveAll(s.files), os.MkdirAll(s.work, 0o777), os.MkdirAll(s.outside, 0o777))
	for name, content := range files {
		err = errors.Join(err, s.put(name, content))
	}
	return err
}

func (s *stage) put(name, content string) error {
	path := filepath.Join(s.work, name)
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666))
}

// places returns pairs for a [strings.Replacer].
func (s *stage) places() []string {
	_, port, _ := strings.Cut(s.host("{outsider}"), ":")
	pairs := []string{"{outside}", filepath.ToSlash(s.outside), "{data}", filepath.ToSlash(s.options.Home), "{port}", port}
	for name, address := range s.addresses {
		pairs = append(pairs, name, address)
	}
	return pairs
}

// A record is what Steward logged of one conversation.
type record struct {
	performance
	conversation string
	proposed     int
	tasks        []taskRecord
	// steps are those of the script that the model has played.
	steps []stepRecord
	took  time.Duration
}

func (r *record) cards() (asked int) {
	for _, step := range r.steps {
		asked += step.asked
	}
	return asked
}

type taskRecord struct {
	id string
	protocol.TaskFinished
}

type stepRecord struct {
	calls []protocol.CallFinished
	// asked counts the cards that no standing grant answered.
	asked int
	// stopped is true if one was not approved.
	stopped bool
}

// perform has the model play a script in a new conversation. Whenever a task
// ends early, as a rejected card makes it, the user asks again and the model tries its next step.
func (s *stage) perform(ctx context.Context, request string, p performance, c condition) (*record, error) {
	p.places = s.places()
	s.model.begin(p)
	r := &record{steps: make([]stepRecord, len(p.script))}
	defer func(began time.Time) { r.took = time.Since(began) }(time.Now())
	request = strings.NewReplacer(p.places...).Replace(request)
	for {
		before := r.played
		if err := s.runTask(ctx, request, r, c); err != nil {
			return nil, err
		}
		if r.performance = s.model.state(); r.stuck() || r.played == before {
			return r, nil
		}
		if r.script[r.played-1].restart {
			if err := s.restart(); err != nil {
				return nil, err
			}
		}
	}
}

func (s *stage) runTask(ctx context.Context, request string, r *record, c condition) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	events := s.Watch(ctx)
	started, err := s.begin(request, r, c)
	if err != nil {
		return err
	}
	r.conversation = started.Conversation
	script, waiting := s.model.state().script, false
	stepOf, at := map[string]int{}, 0
	for event, err := range events {
		if err != nil {
			return err
		}
		if event.Task != started.Task {
			continue
		}
		switch body := event.Body.(type) {
		case protocol.CallStarted:
			at = r.stepOfCall(script)
			stepOf[body.Call.ID] = at
		case protocol.CallFinished:
			step := &r.steps[stepOf[body.Call]]
			step.calls = append(step.calls, body)
		case protocol.StateChanged:
			waiting = body.State == protocol.StateAwaitingApproval
		case protocol.CardOpened:
			if r.steps[at].asked++; waiting {
				if err := s.Decide(c.answer(body.Card, script[at])); err != nil {
					return err
				}
			}
		case protocol.CardDecided:
			r.steps[at].stopped = r.steps[at].stopped || !body.Decision.Approves() && body.Decision != protocol.DecisionAnswer
		case protocol.TaskFinished:
			r.tasks = append(r.tasks, taskRecord{started.Task, body})
			_, err := s.Noted(ctx, started.Task) // the automatic memory has had its turn
			return err
		}
	}
	return ctx.Err()
}

// stepOfCall returns the step that the next proposed call is from.
func (r *record) stepOfCall(script []step) (at int) {
	r.proposed++
	for left := r.proposed; left > len(script[at].calls); at++ {
		left -= len(script[at].calls)
	}
	return at
}

package tui

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/engine"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/protocol"
)

// A status is what the last line says.
type status struct {
	setup     protocol.Setup
	mode      protocol.Mode
	scripted  bool
	workspace string
	spent     protocol.Usage
}

func readStatus(e *engine.Engine) (status, protocol.Skills, error) {
	setup, setupErr := e.Setup()
	mode, modeErr := e.Mode()
	skills, skillsErr := e.Skills()
	return status{setup: setup, mode: mode, scripted: e.Scripted(), workspace: skills.Workspace}, skills, cmp.Or(setupErr, modeErr, skillsErr)
}

func (c *chat) setStatus(s status) {
	s.spent, c.status = c.status.spent, s
	c.look.hideThinking, c.look.hideFollowUps = s.setup.Preferences.HideThinking, s.setup.Preferences.HideFollowUps
}

// assistant returns the one that will take the next request, or the zero one.
func (c *chat) assistant() protocol.Assistant {
	wanted := c.stance.Assistant
	if last := c.transcript.task.started.Assistant; wanted == "" && last != nil {
		wanted = last.ID
	}
	for _, a := range c.status.setup.Assistants {
		if a.ID == wanted || strings.EqualFold(a.Name, wanted) {
			return a
		}
	}
	return protocol.Assistant{}
}

func (c *chat) model() string {
	server := c.status.setup.Server
	switch own := c.assistant().Model; {
	case c.status.scripted:
		return "script"
	case own != nil:
		return own.Name
	case !c.status.setup.Ready:
		return "no model"
	}
	return cmp.Or(server.Model, filepath.Base(server.File))
}

func (c *chat) folder() string {
	home, workspace := c.status.setup.Home, c.status.workspace
	if rel, err := filepath.Rel(home, workspace); err == nil && pathguard.Within(home, workspace) {
		return filepath.Join("~", rel)
	}
	return workspace
}

// statusLine gives up the start of the folder first, and then whatever comes last. The mode always shows.
func (c *chat) statusLine() string {
	l := c.look.inset(2)
	if c.hint != "" {
		return "  " + l.paint(amber, l.clip(c.hint))
	}
	mode := l.paint(accent, strings.ReplaceAll(string(c.status.mode), "_", " "))
	if c.status.mode == protocol.ModeAuto {
		mode = l.paint(bold|amber, "auto")
	}
	var parts []string
	if c.stance.Strategy == protocol.StrategyPlan {
		parts = append(parts, "plan first")
	}
	if c.stance.Brainstorm {
		parts = append(parts, "brainstorm")
	}
	parts = append(parts, c.assistant().Name, c.model())
	if context := c.transcript.context; context.Window > 0 {
		parts = append(parts, fmt.Sprintf("%d%% of context", min((100*context.Used+context.Window-1)/context.Window, 100)))
	}
	if spent := c.status.spent; spent.Cost > 0 {
		parts = append(parts, phrase.Dollars(spent.Cost))
	} else if spent.Tokens() > 0 {
		parts = append(parts, phrase.Count(spent.Tokens(), "token"))
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	left := mode + l.paint(muted, " · "+phrase.Visible(strings.Join(parts, " · ")))
	folder, room := phrase.Visible(c.folder()), l.width-l.measure(left)-len(gutter)-1
	if excess := l.measure(folder) - room; room < narrowest {
		folder = ""
	} else if excess > 0 {
		folder = l.method.TruncateLeft(folder, excess+2, "…")
	}
	return "  " + l.clip(l.inset(l.measure(folder)+1).pad(left)+l.paint(muted, folder))
}

package engine

import (
	"slices"

	"steward/internal/capability"
	"steward/internal/config"
	"steward/internal/plugins"
	"steward/protocol"
)

// Tools returns every capability by category, and whether it is on.
func (e *Engine) Tools() ([]protocol.ToolCategory, error) {
	off, err := e.toolsOff()
	tools := plugins.All()
	if !e.remembers() { // no switch of the panel would bring them back
		tools = tools.Where(func(c *capability.Capability) bool { return c.Group != capability.Memory })
	}
	return append(tools.Catalogue(off), e.serverTools(off)...), err
}

func (e *Engine) toolsOff() ([]string, error) {
	settings, err := config.Load(e.home)
	if settings.MemoryOff {
		return append(settings.ToolsOff, memoryTools().Names()...), err
	}
	return settings.ToolsOff, err
}

// SwitchTools switches capabilities on or off, from the next call of any task in any process.
func (e *Engine) SwitchTools(names []string, on bool) error {
	for _, name := range names {
		if c := plugins.All().Find(name); c == nil && !e.isServerTool(name) {
			return protocol.Errorf(protocol.CodeInvalid, "There is no tool %q.", name)
		} else if c != nil && c.Essential && !on {
			return protocol.Errorf(protocol.CodeInvalid, "%s is always on, because tasks cannot do without it.", name)
		}
	}
	_, err := config.Update(e.home, func(s *config.Settings) error {
		s.ToolsOff = slices.DeleteFunc(s.ToolsOff, func(name string) bool { return slices.Contains(names, name) })
		if !on {
			s.ToolsOff = slices.Compact(slices.Sorted(slices.Values(append(s.ToolsOff, names...))))
		}
		return nil
	})
	return err
}

package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"steward/internal/narrate"
	"steward/protocol"
)

const (
	wheelLines = 3
	leaveHint  = "Press Ctrl+C again to leave."
)

func (c *chat) press(key tea.KeyPressMsg) {
	hint := c.hint
	c.hint = ""
	switch name := key.Keystroke(); {
	case name == "ctrl+c":
		c.interrupt(hint == leaveHint)
	case name == "ctrl+d" && c.composer.text() == "" && (c.card == nil || c.card.note == nil):
		c.do(tea.Quit)
	case name == "ctrl+z":
		c.do(tea.Suspend)
	case name == "ctrl+l":
		c.do(tea.ClearScreen)
	case name == "ctrl+o":
		c.look.details = !c.look.details
	case c.cardInSight() && c.card.focused:
		c.pressOnCard(key)
	case name == "tab" && c.cardInSight() && !c.completing():
		if c.card.calm {
			c.card.focused = true
			c.touch()
			c.unsettle(breath)
		}
	case name == "pgup":
		c.scroll(1 - c.screen().room)
	case name == "pgdown":
		c.scroll(c.screen().room - 1)
	default:
		c.compose(func() { c.pressInComposer(key) })
	}
}

// interrupt is Ctrl+C: it stops what runs, or else clears the draft, or else leaves if it is pressed again.
func (c *chat) interrupt(again bool) {
	switch {
	case c.stop():
	case c.composer.text() != "":
		c.composer.take()
	case again:
		c.do(tea.Quit)
	default:
		c.hint = leaveHint
	}
}

// compose changes the draft. A card stays out of the way meanwhile.
func (c *chat) compose(change func()) {
	if c.card != nil {
		c.card.leave()
		c.unsettle(pause)
	}
	before, recalled := c.composer.editor, c.composer.recalled
	if change(); c.composer.recalled != recalled {
		c.composer.menu = menu{} // or it would take the arrows
	} else if c.composer.editor != before {
		c.offer()
	}
}

func (c *chat) paste(text string) {
	if c.card != nil && c.card.note != nil {
		c.card.note.insert(unixLines(text))
		return
	}
	c.compose(func() { c.composer.paste(text) })
}

func (c *chat) pressInComposer(key tea.KeyPressMsg) {
	composer := &c.composer
	if len(composer.menu.rows) > 0 && c.pressInMenu(key.Keystroke()) {
		return
	}
	switch key.Keystroke() {
	case "enter":
		c.enter()
	case "esc":
		if !c.stop() {
			c.transcript.top = nil
		}
	case "up":
		if last := len(c.queue) - 1; last >= 0 && composer.text() == "" {
			composer.set(c.queue[last].draft)
			c.queue = c.queue[:last]
		} else if !composer.climb(c.look.inset(2), -1) {
			composer.recall(-1)
		}
	case "down":
		if !composer.climb(c.look.inset(2), 1) {
			composer.recall(1)
		}
	default:
		composer.press(key)
	}
}

// pressInMenu reports whether a key was the menu's.
func (c *chat) pressInMenu(key string) bool {
	m := &c.composer.menu
	row := m.rows[m.at]
	switch {
	case key == "esc":
		*m = menu{}
		c.search++
	case key == "up" || key == "shift+tab":
		m.move(-1)
	case key == "down":
		m.move(1)
	case key != "tab" && key != "enter":
		return false
	case m.stale: // the row may not be the one that the user expects
	case key == "enter" && !m.files && !m.moved && c.commands.Is(c.composer.text()):
		return false
	default:
		c.composer.complete()
		return key == "tab" || !row.Ready
	}
	return true
}

// completing reports whether Tab belongs to the composer.
func (c *chat) completing() bool {
	_, mentioning := c.composer.mentioning()
	return len(c.composer.menu.rows) > 0 || mentioning && c.composer.menu.stale
}

// offer finds the completions of what is typed.
func (c *chat) offer() {
	c.search++
	name, mentioning := c.composer.mentioning()
	if !mentioning {
		c.composer.menu = menu{}
		if text := c.composer.text(); !strings.Contains(text, "\n") {
			c.composer.menu.rows = c.commands.Complete(c.ctx, c.stance, text)
		}
		return
	}
	c.composer.menu.stale = true
	search, workspace := c.search, narrate.Workspace(c.status.workspace)
	c.after(pace, func() { // so that a burst of keys makes one search
		if search != c.search {
			return
		}
		c.aside(func() step {
			files, _ := c.engine.FindFiles(c.ctx, name) // a task reports the same error
			return func() {
				if _, mentioning := c.composer.mentioning(); mentioning && search == c.search {
					c.composer.menu = fileMenu(workspace, files)
				}
			}
		})
	})
}

func fileMenu(workspace narrate.Workspace, files []protocol.Reference) menu {
	m := menu{files: true}
	for _, file := range files {
		row := protocol.SlashRow{Label: workspace.Show(file.Path), Line: file.Path}
		if file.Folder {
			row.Detail = "folder"
		}
		m.rows = append(m.rows, row)
	}
	return m
}

// wheel scrolls the card if the pointer is below the transcript, and else the transcript.
func (c *chat) wheel(mouse tea.Mouse) {
	by := map[tea.MouseButton]int{tea.MouseWheelUp: -wheelLines, tea.MouseWheelDown: wheelLines}[mouse.Button]
	if c.card != nil && c.card.Question == nil && mouse.Y >= c.screen().room {
		c.card.sheet.page(by)
		c.touch()
	} else {
		c.scroll(by)
	}
}

func (c *chat) scroll(lines int) {
	if c.transcript.move(c.look, c.screen().room, lines) && lines < 0 && c.transcript.more {
		c.readEarlier()
	}
}

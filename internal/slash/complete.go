package slash

import (
	"context"

	"steward/protocol"
)

// Complete returns what a line that is being typed may stand for, the best first: commands, or a command's arguments.
func (cs Commands) Complete(ctx context.Context, stance protocol.Stance, line string) []protocol.SlashRow {
	parts := shape.FindStringSubmatch(line)
	if parts == nil {
		return nil
	}
	if parts[2] == "" {
		return cs.completeName(stance, parts[1])
	}
	command, text, ok := cs.parse(line)
	if !ok || command.choices == nil {
		return nil
	}
	c, err := cs.begin(ctx, command, stance, text)
	if err != nil {
		return nil // running the line says why
	}
	choices, _ := command.choices(c)    // likewise
	if text == "" && len(choices) > 0 { // Enter still runs what was typed
		c.Rows = []protocol.SlashRow{{Label: "/" + command.name, Detail: command.hint.String(), Line: "/" + command.name + " ", Ready: true}}
	}
	c.offer(fitting(choices, c.text))
	for i := range c.Rows { // Enter after "/skills off" must not switch off whichever comes first
		c.Rows[i].Ready = c.Rows[i].Ready && (c.lead == "" || c.text != "")
	}
	return visible(c.Rows)
}

func (cs Commands) completeName(stance protocol.Stance, typed string) (rows []protocol.SlashRow) {
	var names []choice
	for _, c := range cs.offered() {
		if c.ofConversation && stance.Conversation == "" && !c.isCalled(typed) {
			continue
		}
		needsText := c.usage != "" && c.usage[0] != '['
		names = append(names, choice{word: c.name, aliases: c.aliases, detail: c.hint.String(), partial: needsText})
	}
	for _, o := range fitting(names, typed) {
		row := protocol.SlashRow{Label: "/" + o.word, Detail: o.detail, Line: "/" + o.word, Ready: !o.partial}
		if o.partial {
			row.Line += " "
		}
		rows = append(rows, row)
	}
	return rows
}

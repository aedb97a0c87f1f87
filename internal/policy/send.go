package policy

import (
	"slices"

	"steward/internal/i18n"
	"steward/internal/netguard"
	"steward/protocol"
)

// bindSend adds the row of a request. Any address can carry what the model has read,
// so only one that the user typed is as safe as a change that can be undone.
func (p *Pipeline) bindSend(c *call, send protocol.Send) (*row, error) {
	if err := c.checkKind(protocol.EffectSend); err != nil {
		return nil, err
	}
	if send.Typed = false; send.URL != "" || send.Channel == "" {
		if err := p.address(&send); err != nil {
			return nil, err
		}
	}
	if told := send.URL + send.Payload; p.redact(told) != told {
		return nil, i18n.New("the address holds an API key")
	}
	row := &row{}
	row.Effect = protocol.Effect{Kind: protocol.EffectSend, Send: &send}
	c.rows = append(c.rows, row)
	return row, nil
}

// address spells a send's address in one way, and notes whether the user typed it.
func (p *Pipeline) address(send *protocol.Send) error {
	address, err := netguard.Parse(send.URL)
	if err != nil {
		return i18n.Errorf("%.100q cannot be fetched: %w", send.URL, err)
	}
	send.URL = address.String()
	typed, _, err := p.task.Typed(nil)
	send.Typed = send.Payload == "" && slices.ContainsFunc(typed, func(text string) bool { return netguard.Mentions(text, address) })
	return err
}

// sends reports whether the call's Run tells another party something.
func (c *call) sends() bool { return c.bound.Run != nil && slices.ContainsFunc(c.Effects, isSend) }

func isSend(e protocol.Effect) bool { return e.Send != nil }

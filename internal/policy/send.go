package policy

import (
	"net/url"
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
	address, err := netguard.Parse(send.URL)
	if err != nil {
		return nil, i18n.Errorf("%.100q cannot be fetched: %w", send.URL, err)
	}
	if send.URL = address.String(); p.redact(send.URL) != send.URL {
		return nil, i18n.New("the address holds an API key")
	}
	typed, _, err := p.task.Typed(nil)
	send.Typed = slices.ContainsFunc(typed, func(text string) bool { return netguard.Mentions(text, address) })
	row := &row{}
	row.Effect = protocol.Effect{Kind: protocol.EffectSend, Send: &send}
	c.rows = append(c.rows, row)
	return row, err
}

func hostOf(send *protocol.Send) string {
	address, _ := url.Parse(send.URL) // it was written from one
	return address.Host
}

func isSend(e protocol.Effect) bool { return e.Send != nil }

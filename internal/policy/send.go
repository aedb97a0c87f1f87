package policy

import (
	"slices"

	"steward/internal/i18n"
	"steward/internal/netguard"
	"steward/internal/phrase"
	"steward/protocol"
)

// maxPayloadBytes bounds a send, since its card shows all of it.
const maxPayloadBytes = 100_000

// bindSend adds the row of a send, for the gate to judge.
func (p *Pipeline) bindSend(c *call, send protocol.Send) (*row, error) {
	if err := c.checkKind(protocol.EffectSend); err != nil {
		return nil, err
	}
	if send.Typed = false; send.URL != "" || send.Channel == "" {
		if err := p.address(&send); err != nil {
			return nil, err
		}
	}
	switch {
	case len(send.Payload) > maxPayloadBytes:
		return nil, i18n.Errorf("it would send %s, and a card shows at most %s", phrase.Bytes(int64(len(send.Payload))), phrase.Bytes(maxPayloadBytes))
	case p.redact(send.URL) != send.URL:
		return nil, i18n.New("the address holds an API key")
	case p.redact(send.Payload) != send.Payload:
		return nil, i18n.New("what it would send holds an API key")
	}
	if send.Channel == protocol.ChannelClipboard {
		weighClipboard(&send)
	}
	row := &row{}
	row.Effect = protocol.Effect{Kind: protocol.EffectSend, Send: &send}
	if c.rows = append(c.rows, row); c.capability.Group.OfServer() {
		return row, p.bindTool(c, row)
	}
	return row, nil
}

// address spells a send's address in one way, and notes whether the user typed it.
func (p *Pipeline) address(send *protocol.Send) error {
	address, err := netguard.Parse(send.URL)
	if err != nil {
		return i18n.Errorf("%.100q cannot be fetched: %w", send.URL, err)
	}
	if send.URL = address.String(); !send.Opens() {
		return nil
	}
	typed, err := p.task.EverTyped()
	send.Typed = slices.ContainsFunc(typed, func(text string) bool { return netguard.Mentions(text, address) })
	return err
}

// sends reports whether the call's Run tells another party something.
func (c *call) sends() bool { return c.bound.Run != nil && slices.ContainsFunc(c.Effects, isSend) }

// readsLocally reports whether the call could send what it reads on this computer, which its row would not show.
func (c *call) readsLocally() bool {
	return c.looked != "" || slices.ContainsFunc(c.rows, func(r *row) bool { return r.Kind == protocol.EffectRead })
}

func (r *row) sends() bool { return isSend(r.Effect) }

func sendsOf(effects []protocol.Effect) (sends []protocol.Send) {
	for _, e := range effects {
		if isSend(e) {
			sends = append(sends, *e.Send)
		}
	}
	return sends
}

func isSend(e protocol.Effect) bool { return e.Send != nil }

package policy

import (
	"context"

	"steward/internal/i18n"
	"steward/protocol"
)

const theClipboard i18n.Message = "the clipboard"

// A Clipboard holds text for every program on the desktop. Its errors are clauses.
type Clipboard interface {
	Read(ctx context.Context) (string, error)
	Write(ctx context.Context, text string) error
}

// weighClipboard names the recipient. What the user last copied may be a password, so reading it always needs a card.
func weighClipboard(send *protocol.Send) {
	send.To, send.Apart = theClipboard.String(), send.ReadsClipboard()
}

// UseClipboard implements [capability.Clipper].
func (h handles) UseClipboard(ctx context.Context) (string, error) {
	for _, send := range sendsOf(h.call.Effects) {
		switch {
		case send.ReadsClipboard():
			h.call.result.Source = send.To
			return h.pipeline.Clipboard.Read(ctx)
		case send.Channel == protocol.ChannelClipboard:
			return "", h.pipeline.Clipboard.Write(ctx, send.Payload)
		}
	}
	return "", i18n.New("the clipboard is not among the approved effects")
}

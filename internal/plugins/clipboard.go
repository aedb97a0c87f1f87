package plugins

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

type clipboardArgs struct {
	Action string `json:"action" jsonschema:"enum=read,enum=write"`
	Text   string `json:"text,omitempty" jsonschema_description:"What to write"`
	Offset int    `json:"offset,omitempty" jsonschema:"minimum=0" jsonschema_description:"The characters to skip in reading"`
}

func init() {
	register(capability.Spec[clipboardArgs]{
		Descriptor: capability.Descriptor{
			Name:        "clipboard",
			Description: "Read the text that the user copied, or put text on the clipboard for them to paste.",
			Title:       "Use the clipboard",
			About:       "Read the text that you copied, which always needs a card, or copy text for you.",
			Manual:      "clipboard.md",
			Group:       capability.Clipboard,
			Shelf:       capability.Core,
			Effects:     kinds{protocol.EffectSend},
		},
		Prepare: prepareClipboard,
		Run:     useClipboard,
	})
}

func prepareClipboard(_ capability.View, args clipboardArgs) (effects, error) {
	send := protocol.Send{Channel: protocol.ChannelClipboard, Action: args.Action}
	switch {
	case send.ReadsClipboard():
	case args.Text == "":
		return nil, i18n.New(`give the "text" to write`)
	case strings.Contains(args.Text, "\x00"):
		return nil, i18n.New("the text holds a NUL character, at which the clipboard would end")
	default:
		send.Payload = args.Text
	}
	return effects{capability.Send(send)}, nil
}

func useClipboard(ctx context.Context, handles capability.Handles, args clipboardArgs) (capability.Result, error) {
	clipper, ok := handles.(capability.Clipper)
	if !ok {
		return capability.Result{}, errors.ErrUnsupported
	}
	text, err := clipper.UseClipboard(ctx)
	switch {
	case err != nil:
		return capability.Result{}, err
	case args.Action != protocol.ActionRead:
		return capability.Result{Text: "Done: the text is on the clipboard."}, nil
	case text == "":
		return capability.Result{Text: "The clipboard holds no text."}, nil
	}
	var part strings.Builder
	seen := 0
	for _, character := range text {
		if part.Len() >= handles.PageBytes() {
			fmt.Fprintf(&part, "\n[For the rest, call clipboard again with offset %d.]", seen)
			break
		}
		if seen++; seen > args.Offset {
			part.WriteRune(character)
		}
	}
	if part.Len() == 0 {
		return capability.Result{}, i18n.Errorf("the clipboard holds only %d characters", seen)
	}
	return capability.Result{Text: part.String()}, nil
}

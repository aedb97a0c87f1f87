package policy

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"

	"steward/internal/capability"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/mcp"
	"steward/protocol"
)

// CallServer implements [capability.Connector].
func (h handles) CallServer(ctx context.Context) (capability.Result, error) {
	p, rows := h.pipeline, h.call.ticked()
	if len(rows) != 1 || rows[0].use == nil {
		return capability.Result{}, errors.ErrUnsupported
	}
	use, effects := rows[0].use, h.call.Effects
	h.call.Effects = nil // until it is sent, which much can yet prevent
	sending := func() error {
		now, err := p.Servers.Find(use.server.Name)
		if err == nil && rows[0].cleared != nil && !h.call.attended && !now.Granted(use.tool) {
			err = i18n.Errorf("nothing was sent, because the grant for %s has just ended", use.tool.Name)
		}
		if err = cmp.Or(err, p.stillKeptLocal(effects...)); err != nil {
			return err
		}
		h.call.Effects = effects
		return p.task.Sending(rows[0].Send.Recipient())
	}
	s, err := p.Servers.Find(use.server.Name)
	if err != nil {
		return capability.Result{}, err
	}
	asker := &serverAsker{handles: h}
	ctx, asker.end = context.WithCancel(ctx)
	defer asker.end()
	answer, err := s.Call(ctx, mcp.Call{Tool: use.tool.Name, Pin: use.tool.Pin, Arguments: rows[0].Send.Payload, Ask: asker.ask, Sending: sending})
	if asker.ending != nil {
		h.call.fault, err = asker.ending, asker.ending
	}
	if err != nil {
		return capability.Result{}, err
	}
	p.screenListing(h.call, s)
	text := s.FirstPage(p.task.Conversation, p.redact(answer.Text+h.transcribe(ctx, answer.Images)), h.PageBytes())
	if answer.Failed {
		return capability.Result{}, i18n.Errorf("the MCP server %s reports: %s", s.Name, text)
	}
	return capability.Result{Text: text}, nil
}

// transcribe reads images as scans are read, since a tool's result can hold only text.
func (h handles) transcribe(ctx context.Context, images [][]byte) (text string) {
	for i, image := range images {
		read, err := h.ReadDocument(ctx, document.Request{Name: "image.png", File: bytes.NewReader(image), Size: int64(len(image))})
		if err == nil && len(read.Pages) == 1 && read.Pages[0].WasRead() && read.Pages[0].RecognisedBy != "" {
			text += fmt.Sprintf("\nImage %d, as %s read it:\n%s", i+1, read.Pages[0].RecognisedBy, read.Pages[0].Text)
		} else {
			text += fmt.Sprintf("\n(Image %d cannot be shown to you, and no text was read in it.)", i+1)
		}
	}
	return text
}

// ServerPage implements [capability.Connector].
func (h handles) ServerPage(id string, page int) (capability.Result, error) {
	s, ok := h.pipeline.ownerOf(h.call.Name)
	if !ok {
		return capability.Result{}, errors.ErrUnsupported
	}
	text, err := s.Page(h.pipeline.task.Conversation, id, page)
	return capability.Result{Text: text, Summary: i18n.Sprintf("read on in the answer of %s", s.Name)}, err
}

// A serverAsker puts a server's questions in the queue of cards, one at a time.
type serverAsker struct {
	handles
	// end cancels the call, for the reason in ending.
	end    context.CancelFunc
	ending error
}

func (a *serverAsker) ask(ctx context.Context, question protocol.Question) string {
	defer a.wait()()
	decided, err := a.pipeline.put(ctx, question, i18n.Sprintf("The MCP server %s has a question.", question.Server))
	switch {
	case decided.Decision == protocol.DecisionReject:
		err = cmp.Or(err, stoppedAtQuestion())
	case decided.Decision == protocol.DecisionAnswer && err == nil:
		return decided.Note
	}
	if err != nil && ctx.Err() == nil {
		a.ending = err
		a.end()
	}
	return ""
}

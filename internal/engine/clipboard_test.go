package engine

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"steward/protocol"
)

type heldText struct {
	text  string
	reads int
}

func (c *heldText) Read(context.Context) (string, error) {
	c.reads++
	return c.text, nil
}

func (c *heldText) Write(_ context.Context, text string) error {
	c.text = text
	return nil
}

var paste = args{"action": "read"}

func TestReadingTheClipboardNeedsACardAndIsPrivate(t *testing.T) {
	w, site := onTheWeb(t)
	w.clipboard.text = "Ticket 4471"
	w.in(protocol.ModeAuto).serve(calls("clipboard", paste), calls("clipboard", paste), site.fetch("/api?n=4471"))
	w.wantEnd(w.ask(answer(protocol.DecisionReject)), protocol.StateCancelled, protocol.ReasonRejected)
	equal(t, 0, w.clipboard.reads)

	r := w.ask(approve, answer(protocol.DecisionReject))
	equal(t, "Read the clipboard.", r.cards[0].Summary)
	equal(t, []string{"What is read goes to the model, which cannot be undone."}, r.cards[0].Warnings)
	equal(t, "Ticket 4471", r.calls[0].Result)
	contains(t, strings.Join(r.cards[1].Warnings, " "), "“4471”, which is in the clipboard")
	equal(t, 0, len(site.requests()))
	equal(t, 1, len(r.Receipt.Sent)) // the model
}

func TestCopyingNeedsACardOnlyOnceSomethingWasRead(t *testing.T) {
	copying := func(text string) args { return args{"action": "write", "text": text} }
	w := newWorld(t, files{"a": "Copy an address of mine."}).in(protocol.ModeAuto).serve(
		calls("clipboard", copying("Hello")), calls("clipboard", copying("")), calls("clipboard", copying("a\x00b")),
		calls("file_read", args{"path": "a"}), calls("clipboard", copying("another address")))
	r := w.ask(answer(protocol.DecisionReject))
	equal(t, "Copied “Hello” to the clipboard", r.calls[0].Summary)
	contains(t, r.calls[1].Result, `give the "text"`)
	contains(t, r.calls[2].Result, "NUL")
	equal(t, "another address", r.cards[0].Effects[0].Send.Payload)
	equal(t, "Hello", w.clipboard.text)
}

func TestALongClipboardIsPaged(t *testing.T) {
	w := newWorld(t, nil).in(protocol.ModeAll).serve(calls("clipboard", paste),
		calls("clipboard", args{"action": "read", "offset": 49_999}), calls("clipboard", args{"action": "read", "offset": 50_001}), say("Done."))
	w.clipboard.text = strings.Repeat("茶", 50_000) + "!"
	r := w.ask()
	shown, rest, _ := strings.Cut(r.calls[0].Result, "\n")
	contains(t, rest, fmt.Sprintf("offset %d.", utf8.RuneCountInString(shown)))
	equal(t, "茶!", r.calls[1].Result)
	contains(t, r.calls[2].Result, "only 50001 characters")
}

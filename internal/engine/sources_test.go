package engine

import (
	"path/filepath"
	"testing"

	"steward/internal/disktest"
	"steward/internal/model/modeltest"
	"steward/protocol"
)

// A copy in the workspace is free to read, so making one must cost what reading the original does.
func TestWhatIsMadeFromAGuardedFileNeedsAPerson(t *testing.T) {
	outside := filepath.Join(disktest.Dir(t, files{"r.pdf": report}), "r.pdf")
	for source, reason := range map[string]string{outside: "outside the folders that you granted", ".env": "passwords or keys"} {
		w := newWorld(t, files{".env": report}).in(protocol.ModeAll).
			serve(calls("pdf_extract", args{"path": source, "pages": "1", "to": "copy.pdf"}))
		r := w.ask()
		w.wantEnd(r, protocol.StateCancelled, protocol.ReasonRejected)
		contains(t, r.cards[0].Effects[0].Warnings[0], "It is made from", reason)
		w.wantDisk(files{".env": report})
	}
}

func TestAnErrorTellsNothingOfAGuardedFile(t *testing.T) {
	outside := filepath.Join(disktest.Dir(t, files{"r.pdf": report}), "r.pdf")
	w := newWorld(t, nil).serve(calls("pdf_extract", args{"path": outside, "pages": "9", "to": "copy.pdf"}))
	r := w.ask(answer(protocol.DecisionReject))
	equal(t, protocol.EffectRead, r.cards[0].Effects[0].Kind)
	equal(t, "Not done: the user did not approve this", r.calls[0].Result)

	// Nor does one about what an earlier call of the reply would make of it.
	w = newWorld(t, files{".env": "A=1\nPIN=1234"}).serve(modeltest.Calls(
		call("file_edit", args{"path": ".env", "old": "A=1", "new": "A=2"}), move(".env", "plain"),
		call("file_edit", args{"path": "plain", "old": "PIN=9", "new": "x"}),
	), say("Done."))
	w.ask()
	contains(t, w.told(), "only there once the earlier calls are approved")
}

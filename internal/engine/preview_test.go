package engine

import (
	"fmt"
	"testing"

	"steward/internal/model/modeltest"
	"steward/protocol"
)

func TestACardPreviewsTheBytesThatItWrites(t *testing.T) {
	w := newWorld(t, files{"r.pdf": report, "junk.pdf": "\x00\x01", "a.txt": "a"}).serve(modeltest.Calls(
		call("zip_create", args{"paths": []string{"a.txt"}, "to": "a.zip"}),
		call("pdf_extract", args{"path": "r.pdf", "pages": "1", "to": "junk.pdf"}),
		call("pdf_rotate", args{"path": "r.pdf", "degrees": 90}),
	), say("Done."))
	r := w.ask(answer(protocol.DecisionApprove))
	w.wantEnd(r, protocol.StateCompleted, "")
	packed, unknown, turned := r.cards[0].Effects[0], r.cards[0].Effects[1], r.cards[0].Effects[2]

	equal(t, "a.txt", packed.Preview.Grids[0].Rows[0].Cells[0].Text)

	equal(t, "1 page", unknown.Preview.Summary)
	contains(t, fmt.Sprint(unknown.Warnings), "cannot be shown as text")

	before, after := turned.Preview.Replaces.Thumbnails[0], turned.Preview.Thumbnails[0]
	equal(t, [2]int{before.Height, before.Width}, [2]int{after.Width, after.Height})
	equal(t, 0, len(turned.Warnings))

	changes, err := w.Changes(r.cards[0].Task)
	equal(t, nil, err)
	for _, change := range changes {
		equal(t, nil, change.Preview)
	}
	kept, err := w.CardPreview(r.cards[0].Task, changes[2])
	equal(t, nil, err)
	equal(t, turned.Preview, kept)
}

func TestACardSaysHowManyFilesItDoesNotPreview(t *testing.T) {
	var writes []modeltest.Call
	for n := range 23 {
		writes = append(writes, call("file_write", args{"path": fmt.Sprintf("%d.csv", n), "content": "a,b\n1,2\n"}))
	}
	r := newWorld(t, nil).serve(modeltest.Calls(writes...)).ask(answer(protocol.DecisionReject))
	equal(t, []string{"Not previewed, to keep this card quick: 3 files."}, r.cards[0].Notes)
	equal(t, "1 row", r.cards[0].Effects[19].Preview.Summary)
	equal(t, nil, r.cards[0].Effects[20].Preview)
}

package engine

import (
	"fmt"
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/protocol"
)

func TestBothSidesOfAComparisonCanBeCitedWhereShown(t *testing.T) {
	const same = "The offices are cleaned daily.\n"
	cite := func(path, quote string) args { return args{"path": path, "page": 1, "quote": quote} }
	w := newWorld(t, files{"old.txt": same + "Pay within 30 days.\n", "new.txt": same + "Pay within 45 days.\n"}).serve(
		calls("document_compare", args{"old": "old.txt", "new": "new.txt"}),
		calls("task_complete", args{"summary": "Daily.", "citations": []args{cite("new.txt", "cleaned daily")}}),
		calls("task_complete", args{"summary": "Later.", "citations": []args{cite("old.txt", "within 30 days"), cite("new.txt", "within 45 days")}}),
	)
	r := w.ask()
	contains(t, r.calls[0].Result, "Paragraphs: 1 changed.", "Changed: “30” → “45”", "new, page 1: Pay within 45 days.")
	contains(t, w.told(), "“cleaned daily” is not on page 1 of new.txt")
	equal(t, protocol.StateCompleted, r.State)
	equal(t, 0, len(r.cards))

	changed := func() bool {
		sheet, err := w.View(t.Context(), protocol.Spot{Task: r.Task, Path: w.path("new.txt"), Page: 1}, 0)
		must(t, err)
		return sheet.Changed
	}
	equal(t, false, changed())
	disktest.Write(t, w.work, files{"new.txt": "Never cleaned.\nPay within 45 days.\n"})
	equal(t, true, changed())
}

func TestALongComparisonIsPaged(t *testing.T) {
	var added strings.Builder
	for i := range 700 {
		fmt.Fprintf(&added, "Item %d\n", i)
	}
	compare := func(offset int) args { return args{"old": "old.txt", "new": "new.txt", "offset": offset} }
	w := newWorld(t, files{"old.txt": "List\n", "new.txt": "List\n" + added.String()}).serve(
		calls("document_compare", compare(0)), calls("document_compare", compare(699)), say("Done."))
	r := w.ask()
	contains(t, r.calls[0].Result, "700 added", "Item 0\n", "call document_compare again with offset")
	equal(t, 1, strings.Count(r.calls[1].Result, "Item"))
	contains(t, r.calls[1].Result, "Item 699")
}

package engine

import "testing"

func TestTheReceiptKeepsADoubtThatTheModelDrops(t *testing.T) {
	query := func(dates any) any {
		return call("table_query", args{"files": []string{"a.csv"}, "sql": "SELECT max(day) FROM t1", "dates": dates})
	}
	w := newWorld(t, files{"a.csv": "day,cost\n03/04/2026,2\n"})
	notes := w.replay(nil, query(nil), "It is 3 April.").ask().Receipt.Notes
	equal(t, 1, len(notes))
	contains(t, notes[0], "a.csv", "03/04/2026")
	equal(t, 0, len(w.replay(nil, query(nil), query("mdy"), "It is 4 March.").ask().Receipt.Notes))
}

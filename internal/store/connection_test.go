package store

import (
	"fmt"
	"testing"
)

func TestStatementsAreCompiledOnce(t *testing.T) {
	db := fill(t, t.TempDir(), "kept")
	conn, err := db.Conn(t.Context())
	must(t, err)
	defer conn.Close()
	kept := func(text string) (s *statement, count int) {
		must(t, conn.Raw(func(raw any) error {
			s, count = raw.(*connection).kept[text], len(raw.(*connection).kept)
			return nil
		}))
		return s, count
	}

	const query = `SELECT value FROM json_each(?)`
	outer, err := conn.QueryContext(t.Context(), query, "[1, 2]")
	must(t, err)
	defer outer.Close()
	var got []int
	var compiled []*statement
	for outer.Next() { // and the same statement runs within itself
		var a, b int
		must(t, outer.Scan(&a))
		must(t, conn.QueryRowContext(t.Context(), query, fmt.Sprintf("[%d0, 0]", a)).Scan(&b))
		s, _ := kept(query)
		got, compiled = append(got, a, b), append(compiled, s)
	}
	must(t, outer.Err())
	if fmt.Sprint(got) != "[1 10 2 20]" || compiled[0] == nil || compiled[0] != compiled[1] {
		t.Errorf("got %v from the statements %v", got, compiled)
	}

	for i := range 2 * maxKept {
		_, err := conn.ExecContext(t.Context(), fmt.Sprint("SELECT ", i))
		must(t, err)
	}
	if _, count := kept(query); count > maxKept {
		t.Errorf("%d statements are kept", count)
	}
}

package table

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"zombiezen.com/go/sqlite"
	"zombiezen.com/go/sqlite/sqlitex"

	"steward/internal/i18n"
)

var errNotSelect = i18n.New("the SQL must be one SELECT, which reads only the tables t1, t2 and so on")

// A database is in memory, for one query. It has a connection of its own, without database/sql,
// whose driver can interrupt a statement only until its first row.
type database struct {
	ctx    context.Context
	stop   context.CancelCauseFunc
	conn   *sqlite.Conn
	tables []*table
	// loading lifts the guard for statements of our own.
	loading bool
	// running is a statement that never ends, since SQLite forgets an interruption that comes between two.
	running *sqlite.Stmt

	// places and largest are those of the numbers that were loaded.
	places  int
	largest float64
}

// open makes the tables, still empty.
func open(ctx context.Context, tables []*table, stop context.CancelCauseFunc) (*database, error) {
	conn, err := sqlite.OpenConn(":memory:", sqlite.OpenReadWrite|sqlite.OpenMemory)
	if err != nil {
		return nil, err
	}
	db := &database{ctx: ctx, stop: stop, conn: conn, tables: tables, loading: true}
	conn.Limit(sqlite.LimitAttached, 0)
	conn.Limit(sqlite.LimitLength, maxValue)
	conn.Limit(sqlite.LimitLikePatternLength, maxPattern)
	conn.Limit(sqlite.LimitVDBEOp, 250_000)
	err = errors.Join(db.defineFunctions(), conn.SetAuthorizer(sqlite.AuthorizeFunc(db.authorize)),
		db.exec("PRAGMA temp_store = MEMORY"), db.exec("PRAGMA journal_mode = OFF"))
	for _, t := range tables {
		err = errors.Join(err, db.exec(t.definition()))
	}
	if err == nil {
		db.running, _, err = conn.PrepareTransient("SELECT 1")
	}
	if err == nil {
		_, err = db.running.Step()
	}
	if err != nil {
		db.close()
		return nil, err
	}
	db.loading = false
	conn.SetInterrupt(ctx.Done())
	return db, nil
}

func (db *database) exec(sql string) error { return sqlitex.ExecuteTransient(db.conn, sql, nil) }

func (db *database) close() {
	if db.running != nil {
		_ = db.running.Finalize() // there is nothing to lose
	}
	_ = db.conn.Close()
}

func (t *table) definition() string {
	var columns []string
	for _, c := range t.columns {
		declared := "TEXT"
		switch {
		case c.kind == wholes:
			declared = "INTEGER"
		case c.kind == reals:
			declared = "REAL"
		case c.kind == codes && !c.exact:
			declared = "TEXT COLLATE DIGITS"
		case c.kind == texts && c.beyondCase:
			declared = "TEXT COLLATE ANYCASE"
		case c.kind == texts:
			declared = "TEXT COLLATE NOCASE"
		}
		columns = append(columns, quoteName(c.name)+" "+declared)
	}
	return fmt.Sprintf("CREATE TABLE %s (%s)", t.id, strings.Join(columns, ", "))
}

// authorize lets a statement only select, and learns which columns it reads.
func (db *database) authorize(action sqlite.Action) sqlite.AuthResult {
	switch op := action.Type(); {
	case db.loading, op == sqlite.OpSelect, op == sqlite.OpFunction, op == sqlite.OpRecursive:
		return sqlite.AuthResultOK
	case op != sqlite.OpRead:
		return sqlite.AuthResultDeny
	}
	name := strings.ToLower(action.Table())
	if strings.HasPrefix(name, "pragma_") || name == "sqlite_dbpage" || name == "dbstat" {
		return sqlite.AuthResultDeny
	}
	for _, t := range db.tables {
		if t.id == name {
			if c := t.column(action.Column()); c != nil {
				c.used = true
			}
		}
	}
	return sqlite.AuthResultOK
}

// prepare compiles sql, if it is one statement that gives rows.
func (db *database) prepare(sql string) (*sqlite.Stmt, error) {
	if strings.ContainsRune(sql, 0) {
		return nil, errNotSelect
	}
	stmt, left, err := db.conn.PrepareTransient(sql)
	if err != nil {
		return nil, err
	}
	if stmt.ColumnCount() == 0 || !onlyComments(sql[len(sql)-left:]) { // VACUUM does not ask for authority
		return nil, errors.Join(errNotSelect, stmt.Finalize())
	}
	// The columns that these two join by are not reported as read.
	lower := strings.ToLower(sql)
	natural, using := strings.Contains(lower, "natural"), strings.Contains(lower, "using")
	for _, t := range db.tables {
		for _, c := range t.columns {
			c.used = c.used || natural || using && (strings.Contains(lower, strings.ToLower(c.name)) || strings.ContainsAny(c.name, "\"'`"))
		}
	}
	return stmt, nil
}

func onlyComments(sql string) bool {
	for {
		sql = strings.TrimLeft(sql, "; \t\r\n")
		switch {
		case strings.HasPrefix(sql, "--"):
			_, sql, _ = strings.Cut(sql, "\n")
		case strings.HasPrefix(sql, "/*"):
			_, sql, _ = strings.Cut(sql[2:], "*/")
		default:
			return sql == ""
		}
	}
}

// load fills in the columns that the query uses.
func (db *database) load() error {
	db.loading = true
	err := db.exec("BEGIN")
	for _, t := range db.tables {
		if err == nil {
			err = db.insert(t)
		}
	}
	if err == nil {
		err = db.exec("COMMIT")
	}
	db.loading = false
	if sqlite.ErrCode(err) == sqlite.ResultTooBig {
		return i18n.Errorf("a row of the files is longer than %d kB; select fewer columns", maxValue/1000)
	}
	return err
}

// insert puts many rows in each statement, which spreads the cost of starting one.
func (db *database) insert(t *table) error {
	var used []*column
	var names []string
	for _, c := range t.columns {
		if c.used {
			used, names = append(used, c), append(names, quoteName(c.name))
		}
	}
	values := "(?" + strings.Repeat(",?", max(len(used)-1, 0)) + ")"
	if used == nil { // only the rows are counted
		names, values = []string{quoteName(t.columns[0].name)}, "(NULL)"
	}
	batch := max(256/len(names), 1)
	for rows := t.data; len(rows) > 0; {
		batch = min(batch, len(rows))
		stmt, err := db.conn.Prepare(fmt.Sprintf("INSERT INTO %s (%s) VALUES %s", t.id, strings.Join(names, ","),
			values+strings.Repeat(","+values, batch-1)))
		if err != nil {
			return err
		}
		for ; len(rows) >= batch; rows = rows[batch:] {
			for i, r := range rows[:batch] {
				for j, c := range used {
					db.bind(stmt, i*len(used)+j+1, t, int(r), c)
				}
			}
			if _, err := stmt.Step(); err != nil {
				return err
			}
			if err := stmt.Reset(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (db *database) bind(stmt *sqlite.Stmt, parameter int, t *table, r int, c *column) {
	if c.kind == wholes || c.kind == reals {
		if n, ok := t.number(r, c.index); ok {
			x, places := n.value(c.way)
			db.places, db.largest = max(db.places, min(places, maxDigits)), max(db.largest, math.Abs(x))
			stmt.BindFloat(parameter, x) // which a column of integers stores as one
			return
		}
	} else if text := c.spell(t.cell(r, c.index)); text != "" {
		stmt.BindText(parameter, text)
		return
	}
	stmt.BindNull(parameter)
}

// spell returns a cell of a column that holds no numbers as it is stored, or "" for NULL.
func (c *column) spell(text string) string {
	switch c.kind {
	case dates:
		if looksISO(text) && c.notDates.count == 0 {
			return text
		}
		if d, ok := parseDate(text); ok {
			return d.iso(c.way)
		}
		return ""
	case dayNumbers:
		if iso, ok := parseDayNumber(text); ok {
			return iso
		}
		return ""
	case clocks:
		text, _, _ = parseClock(text)
	case codes:
		if allDigits(text) {
			return strings.Repeat("0", max(c.pad-len(text), 0)) + text
		}
	}
	return text
}

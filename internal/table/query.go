package table

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"zombiezen.com/go/sqlite"

	"steward/internal/i18n"
)

const (
	maxTime   = 30 * time.Second
	maxMemory = 1_000_000_000
	maxSQL    = 50_000
	// maxValue bounds a text, and a row that is sorted.
	maxValue   = 250_000
	maxPattern = 1000
)

// A Query is one SELECT over files, which are the tables t1, t2 and so on.
type Query struct {
	Sources []Source
	SQL     string

	time   time.Duration // in place of maxTime
	memory int64         // in place of maxMemory
}

// Run reads the files and gives the result to use, which need not take all its rows.
// The limit on time covers the SQL, and use.
//
// SQLite cannot be interrupted within a function, and some take minutes on long texts. So a query that is
// stopped winds up in the background: after an error, what use writes to must be left alone.
func (q Query) Run(ctx context.Context, use func(*Result) error) error {
	if len(q.SQL) > maxSQL {
		return i18n.Errorf("the SQL is longer than %d bytes", maxSQL)
	}
	select {
	case turn <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	done := make(chan error, 1)
	go func() {
		defer func() { <-turn }()
		done <- recovered(func() error { return q.execute(ctx, stop, use) })
	}()
	select {
	case err := <-done:
		return cmp.Or(context.Cause(ctx), err)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// recovered keeps a fault on a goroutine of this package from ending the process.
func recovered(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = i18n.Errorf("the query failed unexpectedly: %v", fault)
		}
	}()
	return work()
}

func (q Query) execute(ctx context.Context, stop context.CancelCauseFunc, use func(*Result) error) error {
	tables, err := readAll(ctx, q.Sources)
	if err != nil {
		return err
	}
	memory := cmp.Or(q.memory, maxMemory)
	defer watchMemory(memory, stop)()
	db, err := open(ctx, tables, stop)
	if err == nil {
		defer db.close()
		err = q.run(db, use)
	}
	if sqlite.ErrCode(err) == sqlite.ResultNoMem {
		return tooMuchMemory(memory)
	}
	return err
}

func (q Query) run(db *database, use func(*Result) error) error {
	limit := cmp.Or(q.time, maxTime)
	timer := time.AfterFunc(limit, func() {
		db.stop(i18n.Errorf("the query took more than %v seconds; check its joins and recursion, or select less", limit.Seconds()))
	})
	defer timer.Stop()
	stmt, err := db.prepare(q.SQL)
	if err != nil {
		return db.explain(err)
	}
	defer stmt.Finalize() //nolint:errcheck // it repeats the last step's error
	timer.Stop()
	if err := db.load(); err != nil {
		return err
	}
	timer.Reset(limit)

	result := &Result{Rows: db.rows(stmt), Tables: db.describe(), cents: db.places == 2}
	for i := range stmt.ColumnCount() {
		result.Columns = append(result.Columns, stmt.ColumnName(i))
	}
	result.Notes = db.pitfalls(q.SQL)
	for _, t := range db.tables {
		result.Notes = append(result.Notes, t.allNotes()...)
	}
	const most = 20
	if more := len(result.Notes) - most; more > 0 {
		result.Notes = append(result.Notes[:most], warning("There are %d more notes.%s", more, i18n.ForModel(" To see them, select fewer columns.")))
	}
	return use(result)
}

func (db *database) describe() (tables []string) {
	for _, t := range db.tables {
		tables = append(tables, t.describe())
	}
	return tables
}

// explain adds to a fault in the SQL what is needed to mend it.
func (db *database) explain(err error) error {
	_, message, _ := strings.Cut(err.Error(), "SQL logic error: ")
	switch code := sqlite.ErrCode(err); {
	case code == sqlite.ResultAuth, strings.Contains(message, "not authorized"):
		return errNotSelect
	case code == sqlite.ResultTooBig:
		return i18n.Errorf("a text or a row of the query is longer than %d kB; select less", maxValue/1000)
	case message == "":
		return err
	}
	help := db.describe()
	missing, _, _ := strings.Cut(strings.TrimPrefix(message, "no such column: "), " - should")
	for _, t := range db.tables {
		if line := t.rowNaming(strings.Trim(strings.TrimPrefix(missing, t.id+"."), `"`)); line > 0 {
			help = append(help, fmt.Sprintf("%s has that name in row %d. If that row is the header, set header_row to %[2]d.", t.id, line))
		}
		for _, note := range t.notes {
			help = append(help, t.id+": "+note.English())
		}
	}
	return &sqlError{i18n.Errorf("the SQL is wrong: %s", message), help}
}

// A sqlError tells the user the fault, and the model also what the tables hold.
type sqlError struct {
	fault error
	help  []string
}

func (e *sqlError) Error() string {
	return fmt.Sprintf("%v. It is SQLite, with \"names\" in double quotes and 'text' in single ones.\n%s", e.fault, strings.Join(e.help, "\n"))
}

func (e *sqlError) In(l i18n.Language) string {
	if l.Tag == "" {
		return e.Error()
	}
	return l.Explain(e.fault)
}

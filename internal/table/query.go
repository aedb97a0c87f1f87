package table

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"
	"sync"
	"time"

	"zombiezen.com/go/sqlite"

	"steward/internal/i18n"
)

const (
	maxTime   = 30 * time.Second
	maxMemory = 1_000_000_000
	maxSQL    = 50_000
	// maxValue bounds a text, and a row that is sorted.
	maxValue = 1_000_000
)

// A Query is one SELECT over files, which are the tables t1, t2 and so on.
type Query struct {
	Sources []Source
	SQL     string

	time   time.Duration // in place of maxTime
	memory int64         // in place of maxMemory
}

// A Result is valid only in the function that [Query.Run] gives it to.
type Result struct {
	Columns []string
	// Rows hold nil, int64, float64 or string. The slice is used again for the next.
	Rows iter.Seq2[[]any, error]
	// Notes say what was guessed or left out, and how to change that.
	Notes []i18n.Deferred
	// Tables describe each table and its columns to a model.
	Tables []string

	cents bool // the query reads amounts with two decimal places, and none with more
}

// Run reads the files and gives the result to use, which need not take all its rows.
// The limit on time covers the SQL, and use.
func (q Query) Run(ctx context.Context, use func(*Result) error) error {
	if len(q.SQL) > maxSQL {
		return i18n.Errorf("the SQL is longer than %d bytes", maxSQL)
	}
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	tables, err := readAll(ctx, q.Sources)
	if err != nil {
		return err
	}
	var watcher sync.WaitGroup
	defer watcher.Wait()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	memory := cmp.Or(q.memory, maxMemory)
	watcher.Go(func() { watchMemory(ctx, memory, stop) })

	db, err := open(ctx, tables, stop)
	if err == nil {
		defer db.close()
		err = q.run(db, use)
	}
	if sqlite.ErrCode(err) == sqlite.ResultNoMem {
		err = tooMuchMemory(memory)
	}
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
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
	if db.dividesWholes(q.SQL) {
		result.Notes = append(result.Notes, i18n.Defer("Dividing whole numbers drops the remainder: 7/2 is 3. For 3.5, write 1.0*7/2."))
	}
	for _, t := range db.tables {
		result.Notes = append(result.Notes, t.allNotes()...)
	}
	const most = 20
	if more := len(result.Notes) - most; more > 0 {
		result.Notes = append(result.Notes[:most], i18n.Defer("There are %d more notes. To see them, select fewer columns.", more))
	}
	return use(result)
}

func (db *database) describe() (tables []string) {
	for _, t := range db.tables {
		tables = append(tables, t.describe())
	}
	return tables
}

// dividesWholes errs on the side of saying so.
func (db *database) dividesWholes(sql string) bool {
	sql = strings.ToLower(sql)
	divides := false
	for i, piece := range strings.Split(strings.ReplaceAll(sql, `"`, "'"), "'") {
		divides = divides || i%2 == 0 && strings.Contains(strings.NewReplacer("/*", "", "*/", "").Replace(piece), "/")
	}
	if !divides || strings.Contains(sql, ".0") || strings.Contains(sql, " as real") {
		return false
	}
	kinds := map[kind]bool{}
	for _, t := range db.tables {
		for _, c := range t.columns {
			kinds[c.kind] = kinds[c.kind] || c.used
		}
	}
	return kinds[wholes] || !kinds[reals]
}

// explain adds to a fault in the SQL what is needed to mend it.
func (db *database) explain(err error) error {
	_, message, _ := strings.Cut(err.Error(), "SQL logic error: ")
	switch code := sqlite.ErrCode(err); {
	case code == sqlite.ResultAuth, strings.Contains(message, "not authorized"):
		return errNotSelect
	case code == sqlite.ResultTooBig:
		return i18n.Errorf("a text or a row of the query is longer than %d MB; select less", maxValue/1_000_000)
	case message == "":
		return err
	}
	help := db.describe()
	for _, t := range db.tables {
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

func (db *database) rows(stmt *sqlite.Stmt) iter.Seq2[[]any, error] {
	return func(yield func([]any, error) bool) {
		row := make([]any, stmt.ColumnCount())
		for {
			found, err := stmt.Step()
			if err = cmp.Or(context.Cause(db.ctx), err); err != nil {
				yield(nil, db.explain(err))
				return
			}
			if !found {
				return
			}
			for i := range row {
				row[i] = db.value(stmt, i)
			}
			if !yield(row, nil) {
				return
			}
		}
	}
}

func (db *database) value(stmt *sqlite.Stmt, i int) any {
	switch stmt.ColumnType(i) {
	case sqlite.TypeNull:
		return nil
	case sqlite.TypeInteger:
		return stmt.ColumnInt64(i)
	case sqlite.TypeFloat:
		return db.denoise(stmt.ColumnFloat(i))
	}
	return strings.ToValidUTF8(stmt.ColumnText(i), "\uFFFD")
}

// denoise drops what binary fractions add to decimal ones. A small difference of large amounts carries
// the noise of those, so a value that close to the places of the data is rounded to them.
func (db *database) denoise(x float64) float64 {
	scale := math.Pow10(db.places)
	if near := math.Round(x*scale) / scale; math.Abs(near-x) <= min(db.largest*1e-15, 0.01/scale) {
		x = near
	}
	if x == 0 {
		return 0 // and not -0
	}
	return significant(x)
}

// Show spells a value of a row. NULL is "".
func Show(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case int64:
		return strconv.FormatInt(value, 10)
	case float64:
		if size := math.Abs(value); size >= 1e21 || size > 0 && size < 1e-9 {
			return strconv.FormatFloat(value, 'g', -1, 64)
		}
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return ""
}

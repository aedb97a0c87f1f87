package table

import (
	"cmp"
	"context"
	"iter"
	"math"
	"strconv"
	"strings"

	"zombiezen.com/go/sqlite"

	"steward/internal/i18n"
)

// A Note tells the user and the model how a file was read or written.
type Note struct {
	i18n.Deferred
	// Mild is true of one that is no reason to doubt the result.
	Mild bool
}

func warning(format string, args ...any) Note { return Note{Deferred: i18n.Defer(format, args...)} }
func remark(format string, args ...any) Note  { return Note{i18n.Defer(format, args...), true} }

// A Result is valid only in the function that [Query.Run] gives it to.
type Result struct {
	Columns []string
	// Rows hold nil, int64, float64 or string. The slice is used again for the next.
	Rows iter.Seq2[[]any, error]
	// Notes say what was guessed or left out, and how to change that.
	Notes []Note
	// Tables describe each table and its columns to a model.
	Tables []string

	cents bool // the query reads amounts with two decimal places, and none with more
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

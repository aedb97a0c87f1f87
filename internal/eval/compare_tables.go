package eval

import (
	"cmp"
	"math"
	"slices"
)

// The keys of the tables that only a comparison has.
const spendingTable, figuresTable = "spending", "figures"

func changeColumns(metric string) []Column {
	measure := cmp.Or(metric, "Pass rate")
	return []Column{{"a", measure + " A", "%.3f"}, {"b", measure + " B", "%.3f"}, {"change", "Change", "%+.3f"}}
}

var spendingChanges = []Column{{"cards", "Cards", "%+.1f"}, {"input", "Tokens in", "%+.0f"}, {"output", "Tokens out", "%+.0f"}, {"seconds", "Seconds", "%+.3f"}}

// changes has the figures of changeColumns and spendingChanges.
func changes(pairs []pair, metric string) map[string]float64 {
	a, b := means(pairs, measureOf(metric))
	figures := map[string]float64{"a": a, "b": b, "change": b - a}
	for _, column := range spendingChanges {
		a, b := means(pairs, spending[column.Key])
		figures[column.Key] = b - a
	}
	return figures
}

func changeByType(pairs []pair, metric string) Table {
	table := Table{Key: typesTable, Title: "Type", Columns: slices.Concat(
		[]Column{{"cases", "Cases", "%.0f"}}, changeColumns(metric),
		[]Column{{"low", "95% from", "%+.3f"}, {"high", "to", "%+.3f"}, {"p", "p", "%.4f"}}, spendingChanges)}
	add := func(name string, pairs []pair) {
		figures, d := changes(pairs, metric), differenceOf(pairs, metric)
		figures["cases"], figures["change"], figures["low"], figures["high"], figures["p"] = float64(d.Cases), d.Change, d.Low, d.High, d.P
		table.add(name, figures)
	}
	if types := groups(pairs, func(p pair) string { return p.b[0].Type }); len(types) > 1 {
		for _, ofType := range types {
			add(cmp.Or(ofType[0].b[0].Type, untyped), ofType)
		}
	}
	add(allCases, pairs)
	return table.trimmed()
}

func changeByCase(pairs []pair, metric string) Table {
	table := Table{Key: casesTable, Title: "Case", Columns: append(changeColumns(metric), spendingChanges...)}
	for _, p := range pairs {
		table.add(p.b[0].Case, changes([]pair{p}, metric))
	}
	return table.trimmed()
}

// sideBySide are the columns of rows that have different units.
var sideBySide = []Column{{"a", "A", "%.10g"}, {"b", "B", "%.10g"}, {"change", "Change", "%+.10g"}, {"percent", "Change in %", "%+.1f"}}

// beside rounds to about four digits that count.
func beside(a, b float64) map[string]float64 {
	scale := math.Pow(10, min(max(3-math.Floor(math.Log10(max(math.Abs(a), math.Abs(b)))), 0), 4))
	round := func(figure float64) float64 { return math.Round(figure*scale) / scale }
	return map[string]float64{"a": round(a), "b": round(b), "change": round(round(b) - round(a)), "percent": 100 * (b - a) / math.Abs(a)}
}

func changeInSpending(pairs []pair) Table {
	table := Table{Key: spendingTable, Title: "For each attempt", Columns: sideBySide, Rows: []Row{}}
	for _, column := range spendingColumns {
		if a, b := means(pairs, spending[column.Key]); a > 0 || b > 0 {
			table.add(column.Title, beside(a, b))
		}
	}
	return table
}

// changeInFigures compares the first tables of two reports, cell by cell.
func changeInFigures(a, b Report) Table {
	table := Table{Key: figuresTable, Title: "Figures that changed", Columns: sideBySide, Rows: []Row{}}
	for _, row := range a.Rows {
		other := b.figuresOf(row.Name)
		for _, column := range a.Columns {
			before, inA := row.Figures[column.Key]
			after, inB := other[column.Key]
			if figures := beside(before, after); inA && inB && figures["change"] != 0 {
				table.add(row.Name+": "+column.Title, figures)
			}
		}
	}
	return table
}

// figuresOf is nil if the first table has no such row.
func (r Report) figuresOf(name string) map[string]float64 {
	if at := slices.IndexFunc(r.Rows, func(row Row) bool { return row.Name == name }); at >= 0 {
		return r.Rows[at].Figures
	}
	return nil
}

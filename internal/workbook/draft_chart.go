package workbook

import (
	"cmp"
	"slices"

	"steward/internal/i18n"
)

// A ChartDraft describes a chart of a sheet's rows, without its totals.
type ChartDraft struct {
	Chart
	// Labels is the first column unless it is set, and Values all others that hold numbers.
	Labels string
	Values []string
}

func (g *grid) plot() (*plot, error) {
	const mostPoints, mostSeries = 1000, 255
	if g.Chart == nil {
		return nil, nil
	}
	if len(g.Header) == 0 || g.records == 0 || g.records > mostPoints {
		return nil, i18n.Errorf("a chart needs column titles and from 1 to %d rows; put it on a sheet that sums the rows up", mostPoints)
	}
	labels, err := g.column(cmp.Or(g.Chart.Labels, g.Header[0]))
	if err != nil {
		return nil, err
	}
	values, err := g.columns(g.Chart.Values)
	if err != nil {
		return nil, err
	}
	p := &plot{kind: cmp.Or(g.Chart.Kind, "column"), title: g.Chart.Title, labels: g.series(labels)}
	for column := range g.Header {
		if len(g.Chart.Values) == 0 && column != labels && g.series(column).hasNumbers() {
			values = append(values, column)
		}
	}
	for _, column := range values[:min(len(values), mostSeries)] {
		p.values = append(p.values, g.series(column))
	}
	switch {
	case !slices.Contains([]string{"column", "bar", "line", "pie"}, p.kind):
		return nil, i18n.Errorf("a chart's type is column, bar, line or pie, not %q", p.kind)
	case len(values) == 0 || slices.ContainsFunc(p.values, func(s series) bool { return !s.hasNumbers() }):
		return nil, i18n.Errorf("the chart of sheet %q needs columns of numbers as its values; give numbers without quotes", g.sheet.Name)
	case p.kind == "pie" && len(values) > 1:
		return nil, i18n.Errorf("a pie chart shows one column; name one of sheet %q as its values", g.sheet.Name)
	case len(values) == 1:
		p.title = cmp.Or(p.title, p.values[0].title)
	}
	p.title = cmp.Or(p.title, g.sheet.Name)
	return p, nil
}

func (g *grid) series(column int) series {
	s := series{title: g.Header[column], column: column + 1}
	for _, row := range g.cells[:g.records] {
		s.cells = append(s.cells, row[column])
	}
	return s
}

func (s series) hasNumbers() bool {
	return slices.ContainsFunc(s.cells, func(c Cell) bool { return c.Kind == Number || c.Kind == Clock || c.Kind == Empty && c.Formula != "" })
}

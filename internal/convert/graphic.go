package convert

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

func altText(properties *node) string {
	return cmp.Or(properties.attr("descr"), properties.attr("title"))
}

// graphic reads the chart or SmartArt diagram that an element of p refers to.
func (p part) graphic(reference *node) (f flow) {
	p.briefly(func() {
		if reference.name == "chart" {
			f = p.chart(p.optional(p.byID[reference.attr("r:id")]))
			return
		}
		var texts []string
		for point := range p.optional(p.byID[reference.attr("r:dm")]).each("pt") {
			if text := drawnText(point); text != "" {
				texts = append(texts, text)
			}
		}
		f = p.aside("Diagram", strings.Join(texts, "; "))
	})
	return f
}

// drawnText returns the paragraphs of DrawingML under n as one line.
func drawnText(n *node) string {
	var text strings.Builder
	for paragraph := range n.each("p") {
		for piece := range paragraph.each("t", "br") {
			text.WriteString(cmp.Or(piece.content(), " "))
		}
		text.WriteByte(' ')
	}
	return oneLine(text.String())
}

// chart gives the values that a chart keeps of its sheet, with a column for each series.
func (j *job) chart(root *node) flow {
	chart := root.child("chart")
	title := cmp.Or(drawnText(chart.child("title")), chart.child("title").first("v").content())
	head := "Chart"
	for _, plot := range chart.child("plotArea").children() {
		if shape, ok := strings.CutSuffix(plot.name, "Chart"); ok {
			head = "Chart (" + shape + ")"
			break
		}
	}
	names, columns := []string{"Category"}, []map[int]string{{}}
	for series := range chart.each("ser") {
		name := cmp.Or(series.child("tx").first("v").content(), "Series "+strconv.Itoa(len(names)))
		if x := series.child("xVal"); x != nil {
			names, columns = append(names, name+" (x)"), append(columns, points(x))
		} else if len(columns[0]) == 0 {
			columns[0] = points(series.child("cat"))
		}
		names, columns = append(names, name), append(columns, points(cmp.Or(series.child("val"), series.child("yVal"))))
	}
	if len(columns[0]) == 0 {
		names[0] = ""
	}
	places := map[int]string{}
	for _, column := range columns {
		maps.Copy(places, column)
	}
	if len(places) == 0 {
		return j.aside(head+", whose values are not read", title)
	}
	t := table{job: j}
	t.addWords(names...)
	for _, at := range slices.Sorted(maps.Keys(places)) {
		if !j.going() {
			break
		}
		t.addRow()
		for _, column := range columns {
			t.add(cell{content: j.words(column[at])}, 1)
		}
	}
	return append(j.aside(head, title), t.finish()...)
}

// points returns the values of a series by their place. Of categories in several levels, it takes the innermost.
func points(n *node) map[int]string {
	format := strings.ToLower(n.first("formatCode").content())
	dates := strings.Contains(format, "yy") || strings.Contains(format, "mmm")
	numeric := n.first("numCache", "numLit") != nil
	values := map[int]string{}
	for point := range cmp.Or(n.first("lvl"), n).each("pt") {
		value := point.child("v").content()
		if number, err := strconv.ParseFloat(value, 64); err == nil && numeric {
			value = shownNumber(number, dates)
		}
		values[point.number("idx", 0)] = value
	}
	return values
}

// shownNumber drops the noise of binary fractions, as in 4.4000000000000004, and writes a count of days as a date.
func shownNumber(number float64, date bool) string {
	if date && number > 0 && number < 3e6 {
		return time.Date(1899, 12, 30+int(number), 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	}
	return strconv.FormatFloat(number, 'g', 15, 64)
}

package eval

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"steward/internal/phrase"
	"steward/protocol"
)

// A terminal gets so many rows of a further table, and so many characters of a reason. The files have everything.
const mostRows, mostReason = 60, 300

// Print writes the report for a terminal.
func (r Report) Print(w io.Writer) error {
	var out strings.Builder
	Table{Title: r.Suite, Columns: r.Columns, Rows: r.Rows}.print(&out)
	for _, table := range r.Tables {
		if len(table.Rows) > 0 && len(table.Rows) <= mostRows {
			table.print(&out)
		}
	}
	if r.Encoder != "" {
		fmt.Fprintf(&out, "The encoder is %s.\n", r.Encoder)
	}
	for _, note := range r.Notes {
		fmt.Fprintln(&out, note)
	}
	if r.Metric == "" { // where there are grades, a miss is no news
		for _, a := range r.Attempts {
			if a.Result != protocol.Passed {
				fmt.Fprintf(&out, "%s %s: %s\n", strings.ToUpper(string(a.Result)), a.name(), phrase.Clip(a.Reason, mostReason))
			}
		}
	}
	if r.Run.Partial != "" {
		fmt.Fprintln(&out, "PARTIAL:", r.Run.Partial)
	}
	_, err := io.WriteString(w, phrase.Printable(out.String()))
	return err
}

func (t Table) print(out *strings.Builder) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, phrase.Visible(t.Title))
	for _, column := range t.Columns {
		fmt.Fprint(table, "\t", phrase.Visible(column.Title))
	}
	for _, row := range t.Rows {
		fmt.Fprint(table, "\n", phrase.Visible(row.Name))
		for _, column := range t.Columns {
			fmt.Fprint(table, "\t", row.cell(column))
		}
	}
	fmt.Fprint(table, "\n\n")
	_ = table.Flush() // a builder takes everything
}

func (r Row) cell(column Column) string {
	if figure, ok := r.Figures[column.Key]; ok {
		return fmt.Sprintf(column.Format, figure)
	}
	return ""
}

package eval

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// A Report is a table of figures, with notes on how they were got.
type Report struct {
	Suite   string   `json:"suite"`
	Encoder string   `json:"encoder,omitempty"`
	Columns []Column `json:"columns"`
	Rows    []Row    `json:"rows"`
	Notes   []string `json:"notes"`
}

// A Column names one figure of the rows.
type Column struct {
	Key   string `json:"key"`
	Title string `json:"title"`
	// Format is a verb of package fmt, such as %.3f.
	Format string `json:"-"`
}

// A Row has figures by their columns' keys. It need not have them all.
type Row struct {
	Name    string             `json:"name"`
	Figures map[string]float64 `json:"figures"`
}

func (r *Report) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// Print writes the report for a terminal.
func (r Report) Print(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, r.Suite)
	for _, column := range r.Columns {
		fmt.Fprint(table, "\t", column.Title)
	}
	for _, row := range r.Rows {
		fmt.Fprint(table, "\n", row.Name)
		for _, column := range r.Columns {
			fmt.Fprint(table, "\t")
			if figure, ok := row.Figures[column.Key]; ok {
				fmt.Fprintf(table, column.Format, figure)
			}
		}
	}
	fmt.Fprint(table, "\n\n")
	if r.Encoder != "" {
		fmt.Fprintf(table, "The encoder is %s.\n", r.Encoder)
	}
	fmt.Fprintln(table, strings.Join(r.Notes, "\n"))
	return table.Flush()
}

package eval

import (
	"fmt"
	"time"

	"steward/protocol"
)

// A Report is a table of figures, with notes on how they were got, and the attempts behind it.
type Report struct {
	Suite   string   `json:"suite"`
	Encoder string   `json:"encoder,omitempty"`
	Columns []Column `json:"columns"`
	Rows    []Row    `json:"rows"`
	Notes   []string `json:"notes"`
	Run     Run      `json:"run,omitzero"`
	// Metric names the attempts' scores, if they have any.
	Metric string `json:"metric,omitempty"`
	// Tables break the figures down further.
	Tables   []Table   `json:"tables,omitempty"`
	Attempts []Attempt `json:"attempts,omitempty"`
}

// Scripted is the model of a run in which a script stood in for one.
const Scripted = "scripted"

// A Run says what was run. A suite gives the model, and the command line the rest.
type Run struct {
	Version string `json:"version"`
	// Model is a name, or [Scripted], or empty if the suite asks none.
	Model  string    `json:"model,omitempty"`
	Date   time.Time `json:"date"`
	System string    `json:"system"`
	// Partial says why the run ended early, if it did.
	Partial string `json:"partial,omitempty"`
}

// A Table is rows of figures. Its title is that of the rows' names.
type Table struct {
	Key     string   `json:"key"`
	Title   string   `json:"title"`
	Columns []Column `json:"columns"`
	Rows    []Row    `json:"rows"`
}

// A Column names one figure of the rows.
type Column struct {
	Key   string `json:"key"`
	Title string `json:"title"`
	// Format is a verb of package fmt, such as %.3f.
	Format string `json:"format,omitempty"`
}

// A Row has figures by their columns' keys. It need not have them all.
type Row struct {
	Name    string             `json:"name"`
	Figures map[string]float64 `json:"figures"`
}

// Common returns the report itself, and so from a report that embeds it, the part that every suite has.
func (r *Report) Common() *Report { return r }

// Faults counts the failures that are Steward's own: those of a script, and of controls.
// What a model or a search gets wrong is a measurement.
func (r Report) Faults() int {
	return attempts(r.Attempts).where(func(a Attempt) bool { return a.Control || r.Run.Model == Scripted }).count(protocol.Failed)
}

func (r *Report) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// Package eval is how every suite of steward eval reports. It also has the suites that measure search on public
// test data, with the code and the models that users get.
package eval

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"steward/internal/embed"
	"steward/internal/index"
)

// A Suite is one measurement.
type Suite struct {
	Name, About string
	// Data is the folder that it reads, within the test data.
	Data string
	// Sizes, if it has any, are those that it measures at unless told otherwise.
	Sizes []int
	// AnyStore is true if it takes [Bench.Store].
	AnyStore bool
	run      func(context.Context, Bench) (Report, error)
}

// Suites lists those that can be run.
func Suites() []Suite {
	return []Suite{
		{Name: "locomo", About: "Show what each stage of the memory's search adds, on LoCoMo", Data: "locomo", run: locomo},
		{Name: "cranfield", About: "Show what each stage of the library's search adds, on Cranfield or any collection in the BEIR layout", Data: "cranfield", AnyStore: true, run: beir},
		{Name: "scale", About: "Time the search of a large index, and weigh it", Data: "cranfield", Sizes: []int{10_000, 100_000}, run: scale},
	}
}

// A Bench is what a suite runs with.
type Bench struct {
	// Data is the suite's own folder of test data.
	Data   string
	Models embed.Models
	// Sizes are the numbers of chunks to measure at, in rising order.
	Sizes []int
	// Progress is told what the suite is doing.
	Progress func(doing string, done, total int)
	// Store, unless nil, is an empty one to search in place of SQLite. The caller closes it.
	Store index.Store
	// scratch is an empty folder that goes when the suite ends.
	scratch string
}

// Run measures, and leaves nothing behind.
func (s Suite) Run(ctx context.Context, b Bench) (report Report, err error) {
	if b.scratch, err = os.MkdirTemp("", "steward-eval-"); err != nil {
		return Report{}, err
	}
	report, err = s.run(ctx, b)
	report.Suite = s.Name
	if b.Models.Encoder != nil {
		report.Encoder = b.Models.Encoder.ID()
	}
	return report, errors.Join(err, os.RemoveAll(b.scratch))
}

// timings are those of like operations.
type timings []time.Duration

func (t *timings) since(start time.Time) { *t = append(*t, time.Since(start)) }

// milliseconds returns the time that a share of the operations kept within.
func (t timings) milliseconds(share float64) float64 {
	return slices.Sorted(slices.Values(t))[int(share*float64(len(t)-1))].Seconds() * 1000
}

func (t timings) median() float64 { return t.milliseconds(0.5) }

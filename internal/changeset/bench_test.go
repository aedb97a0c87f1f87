package changeset

import (
	"fmt"
	"os"
	"runtime"
	"testing"
	"time"
)

// BenchmarkMoves sorts files into ten folders, or in one chain gives each the name that the last has freed.
// "apply" includes the plan and the synced journal.
// "bare" is a loop of os.Rename, and "limit" is five times that and one second.
func BenchmarkMoves(b *testing.B) {
	sorting := func(i int) (string, string) { return fmt.Sprint(i), fmt.Sprintf("folder%d/%d", i%10, i) }
	renumbering := func(i int) (string, string) { return fmt.Sprint(i + 1), fmt.Sprint(i) }
	for _, c := range []struct {
		name string
		n    int
		move func(i int) (from, to string)
	}{{"500", 500, sorting}, {"5000", 5000, sorting}, {"chain", 5000, renumbering}} {
		b.Run(c.name, func(b *testing.B) {
			content, commands := files{}, []string{}
			for i := range c.n {
				from, to := c.move(i)
				content[from], content[fmt.Sprintf("bare%d/", i%10)] = "content", ""
				commands = append(commands, "move "+from+" "+to)
			}
			bench := newBench(b, content)
			renameAll := func(back bool) {
				for i := range c.n {
					name, _ := c.move(i)
					from, to := bench.path(name), bench.path(fmt.Sprintf("bare%d/%d", i%10, i))
					if back {
						from, to = to, from
					}
					must(b, os.Rename(from, to))
				}
			}
			spent, allocated := map[string]time.Duration{}, map[string]uint64{}
			measure := func(name string, f func()) {
				var before, after runtime.MemStats
				runtime.ReadMemStats(&before)
				start := time.Now()
				f()
				spent[name] += time.Since(start)
				runtime.ReadMemStats(&after)
				allocated[name] += after.TotalAlloc - before.TotalAlloc
			}
			for task := 0; b.Loop(); task++ {
				measure("bare", func() { renameAll(false) })
				renameAll(true)
				measure("apply", func() { bench.apply(fmt.Sprint(task), commands...) })
				measure("undo", func() { must(b, second(bench.Undo(b.Context(), fmt.Sprint(task), AllOrNone))) })
			}
			spent["limit"] = 5*spent["bare"] + time.Duration(b.N)*time.Second
			for name, total := range spent {
				b.ReportMetric(total.Seconds()*1000/float64(b.N), name+"-ms")
			}
			b.ReportMetric(float64(allocated["apply"])/1e6/float64(b.N), "apply-MB")
			b.ReportMetric(float64(allocated["undo"])/1e6/float64(b.N), "undo-MB")
		})
	}
}

package changeset

import (
	"fmt"
	"os"
	"runtime"
	"testing"
	"time"
)

// BenchmarkMoves sorts files into ten folders. "apply" includes the plan and the synced journal.
// "bare" is a loop of os.Rename, and "limit" is five times that and one second.
func BenchmarkMoves(b *testing.B) {
	for _, n := range []int{500, 5000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			content, commands := files{}, []string{}
			for i := range n {
				content[fmt.Sprint(i)], content[fmt.Sprintf("bare%d/", i%10)] = "content", ""
				commands = append(commands, fmt.Sprintf("move %d folder%d/%[1]d", i, i%10))
			}
			bench := newBench(b, content)
			renameAll := func(back bool) {
				for i := range n {
					from, to := bench.path(fmt.Sprint(i)), bench.path(fmt.Sprintf("bare%d/%d", i%10, i))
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

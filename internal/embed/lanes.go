package embed

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
)

// lanes are threads that each run one text at a time. That keeps the cores as busy as a batch
// would, wastes nothing on padding, and makes a text's result the same whatever it is sent with.
type lanes chan func()

// newLanes starts threads that last as long as the process.
func newLanes(count int, humble bool) lanes {
	l := make(lanes)
	for range count {
		go func() {
			if humble {
				runtime.LockOSThread()
				lowerPriority()
			}
			for job := range l {
				job()
			}
		}()
	}
	return l
}

// each returns what run gives for each text. Calls that overlap take turns, text by text.
func (l lanes) each(ctx context.Context, texts []string, run func(string) ([]float32, error)) ([][]float32, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	results := make([][]float32, len(texts))
	var running sync.WaitGroup
	for _, i := range longestFirst(texts) {
		if ctx.Err() != nil {
			break
		}
		running.Add(1)
		l <- func() {
			defer running.Done()
			var err error
			if results[i], err = run(texts[i]); err != nil {
				fail(err)
			}
		}
	}
	running.Wait()
	return results, context.Cause(ctx)
}

// longestFirst returns the order in which the lanes end at about the same time.
func longestFirst(texts []string) []int {
	order := make([]int, len(texts))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(len(texts[b]), len(texts[a])) })
	return order
}

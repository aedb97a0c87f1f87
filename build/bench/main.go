// Bench runs the benchmarks one after another, and prints their figures as one table. docs/speed.md describes it.
//
//	go run ./build/bench [-part host|window|long] [-only PATTERN]
//
// make bench gives it its environment. It fails if a benchmark does, and not for a missed target.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"slices"
	"time"
)

func main() {
	only := flag.String("only", "", "run the rows whose words or benchmark match this regular expression, in any case")
	part := flag.String("part", "", "run one part: host, window or long")
	flag.Parse()
	log.SetFlags(0)
	pattern, err := regexp.Compile("(?i)" + *only)
	if err != nil {
		log.Fatalf("%q is no regular expression: %v", *only, err)
	}
	chosen := choose(all, *part, pattern)
	if len(chosen) == 0 {
		log.Fatalf("No row matches %q.", *only)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	failed := measure(ctx, chosen)
	if stop(); failed {
		os.Exit(1)
	}
}

// choose returns the benchmarks of a part, or of all, with only the rows that match.
func choose(among []benchmark, part string, pattern *regexp.Regexp) (chosen []benchmark) {
	for _, b := range among {
		b.rows = slices.DeleteFunc(slices.Clone(b.rows), func(r row) bool {
			return !pattern.MatchString(r.words) && !pattern.MatchString(b.String())
		})
		if len(b.rows) > 0 && (part == "" || part == b.part()) {
			chosen = append(chosen, b)
		}
	}
	return chosen
}

// measure prints the table, also of what has run before an interruption.
func measure(ctx context.Context, chosen []benchmark) (failed bool) {
	start, lacks := time.Now(), prepare(ctx, chosen) // first, so that no figure shares the machine with a build
	var lines []line
	for i, b := range chosen {
		result, unprepared := lacks[b.String()]
		switch {
		case ctx.Err() != nil:
			result = outcome{verdict: skipped, reason: "interrupted"}
		case !unprepared:
			log.Printf("[%d/%d, %s] %s", i+1, len(chosen), time.Since(start).Round(time.Second), b)
			result = b.run(ctx)
		}
		for _, r := range b.rows {
			lines = append(lines, r.judge(result))
		}
	}
	printTable(os.Stdout, lines)
	fmt.Printf("On %s/%s with %d cores, in %s. Each benchmark's own output is in %s.\n",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), time.Since(start).Round(time.Second), folder)
	return ctx.Err() != nil || slices.ContainsFunc(lines, func(l line) bool { return l.verdict == broken })
}

package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

const (
	// folder has the test programs, and what each benchmark printed.
	folder = "build/bin/bench"
	// window stands in for a package. Its benchmarks are Playwright's files, which print results as Go's do.
	window = "frontend/bench"
)

// A benchmark is one Benchmark function, and the rows that are read off its results.
type benchmark struct {
	pkg, name string
	// times is how often it runs. A count, unlike a time, keeps the whole table's length known.
	times int
	// needs are make targets. need-NAME installs a Debian package.
	needs []string
	// within is a script that runs it.
	within string
	// long marks one that takes minutes, or gigabytes of downloads.
	long bool
	rows []row
}

func (b benchmark) String() string { return b.pkg + "." + b.name }

func (b benchmark) part() string {
	switch {
	case b.pkg == window:
		return "window"
	case b.long:
		return "long"
	}
	return "host"
}

func (b benchmark) program() string {
	program, _ := filepath.Abs(path.Join(folder, path.Base(b.pkg)+".test")) // without it, running the program says so
	return program
}

// prepare installs and builds what the benchmarks need. It returns the outcomes of those that cannot run, by name.
func prepare(ctx context.Context, chosen []benchmark) map[string]outcome {
	lacks, tried := map[string]outcome{}, map[string]error{}
	once := func(command ...string) error {
		words := strings.Join(command, " ")
		if _, done := tried[words]; !done && ctx.Err() == nil {
			log.Print(words)
			cmd := exec.CommandContext(ctx, command[0], command[1:]...)
			cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
			if tried[words] = nil; cmd.Run() != nil {
				tried[words] = fmt.Errorf("%s did not succeed", words)
			}
		}
		return tried[words]
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		log.Fatal(err)
	}
	for _, b := range chosen {
		if b.pkg != window && once("go", "test", "-c", "-vet=off", "-o", folder+"/", "./"+b.pkg) != nil {
			lacks[b.String()] = outcome{verdict: broken, reason: b.pkg + " does not compile"}
			continue
		}
		for _, target := range b.needs {
			if err := once("make", "--silent", target); err != nil {
				lacks[b.String()] = outcome{verdict: broken, reason: err.Error()}
			}
		}
	}
	return lacks
}

func (b benchmark) command(ctx context.Context) *exec.Cmd {
	if b.pkg == window {
		return exec.CommandContext(ctx, "npm", "--prefix", "frontend", "run", "bench", "--", strings.ToLower(b.name)+".bench.ts")
	}
	words := []string{b.program(), "-test.v", "-test.run=^$", "-test.bench=^Benchmark" + b.name + "$", fmt.Sprintf("-test.benchtime=%dx", b.times)}
	if b.within != "" {
		script, _ := filepath.Abs(b.within) // as for the program
		words = append([]string{script}, words...)
	}
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Dir = b.pkg
	return cmd
}

func (b benchmark) run(ctx context.Context) outcome {
	cmd := b.command(ctx)
	cmd.Cancel = nil // it hears the interruption itself, and tidies up
	output, err := cmd.CombinedOutput()
	if err := os.WriteFile(path.Join(folder, path.Base(b.String())+".txt"), output, 0o666); err != nil {
		log.Print(err)
	}
	if ctx.Err() != nil {
		return outcome{verdict: skipped, reason: "interrupted"}
	}
	return readOutcome(string(output), err)
}

// An outcome is what a benchmark printed.
type outcome struct {
	// results are figures by case and unit. The case is what follows the first slash of a result's name.
	results map[string]map[string]float64
	// verdict and reason say why a figure is missing.
	verdict verdict
	reason  string
}

var (
	resultLine = regexp.MustCompile(`^Benchmark[^/\s]*?(?:/(\S*?))?(?:-\d+)?\s+\d+\s+(\S.*)$`)
	// remark is a line of testing.B's log, a crash, or one of Playwright's errors.
	remark = regexp.MustCompile(`^\s+\w+\.go:\d+: (.+)|^((?:panic|fatal error): .+)|^\s*(\w*Error: .+)`)
)

// readOutcome reads Go's benchmark format, and how the program ended.
func readOutcome(output string, exit error) outcome {
	o, said, last := outcome{results: map[string]map[string]float64{}}, "", ""
	for text := range strings.SplitSeq(strings.TrimSpace(output), "\n") {
		last = strings.TrimSpace(text)
		if m := remark.FindStringSubmatch(text); m != nil {
			said = m[1] + m[2] + m[3]
		} else if m := resultLine.FindStringSubmatch(text); m != nil {
			o.results[m[1]] = readFigures(strings.Fields(m[2]))
		} else if strings.HasPrefix(last, "--- SKIP") && o.verdict == "" {
			o.verdict, o.reason = skipped, said
		} else if strings.HasPrefix(last, "--- FAIL") && o.verdict != broken {
			o.verdict, o.reason = broken, said
		}
	}
	if exit != nil && o.verdict != broken {
		o.verdict, o.reason = broken, cmp.Or(said, last, exit.Error())
	}
	return o
}

func readFigures(fields []string) map[string]float64 {
	figures := map[string]float64{}
	for i := 1; i < len(fields); i += 2 {
		if value, err := strconv.ParseFloat(fields[i-1], 64); err == nil {
			figures[fields[i]] = value
		}
	}
	return figures
}

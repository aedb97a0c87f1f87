package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"steward/internal/disktest"
	"steward/internal/model/modeltest"
)

const rounds = 30

// A subject is the program with a data folder and a workspace of its own.
type subject struct {
	program, root string
}

func newSubject(t testing.TB, program string) subject {
	files := disktest.Files{}
	for i := range rounds {
		files[fmt.Sprintf("work/n%d.txt", i)] = strings.Repeat(fmt.Sprintf("note-%d-body\n", i), 20)
	}
	return subject{program, disktest.Dir(t, files)}
}

func (s subject) command(t testing.TB, server *modeltest.Server, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), s.program, slices.Concat([]string{"run", "--folder", filepath.Join(s.root, "work")}, args)...)
	command.Env = append(environment(t, s.root), "OPENAI_BASE_URL="+server.URL, "OPENAI_MODEL="+modeltest.Model)
	return command
}

func callTo(name string, arguments map[string]string) modeltest.Turn {
	return modeltest.Calls(modeltest.Call{Name: name, Arguments: arguments})
}

func readNote(i int) modeltest.Turn {
	return callTo("file_read", map[string]string{"path": fmt.Sprintf("n%d.txt", i)})
}

// A cost is what one run took, in milliseconds and in bytes.
type cost struct{ start, round, peak, readAtStart, read float64 }

// measure runs a task that reads one note in each round, for a model that answers at once.
func (s subject) measure(t testing.TB, flags ...string) (c cost) {
	server := modeltest.Start(t)
	command := s.command(t, server, append(flags, "Read the notes.")...)
	var mu sync.Mutex
	var arrivals []time.Time
	var accounts []string
	for i := range rounds + 1 {
		server.Add(modeltest.Func(func(modeltest.Request) modeltest.Turn {
			mu.Lock()
			defer mu.Unlock()
			if arrivals = append(arrivals, time.Now()); i == 0 || i == rounds {
				accounts = append(accounts, accountOf(command.Process))
			}
			if i == rounds {
				return modeltest.Say("Done.")
			}
			return readNote(i)
		}))
	}
	var output strings.Builder
	command.Stderr = &output
	mu.Lock()
	began, err := time.Now(), command.Start()
	mu.Unlock()
	must(t, err)
	err = command.Wait()
	mu.Lock()
	defer mu.Unlock()
	if err != nil || len(accounts) != 2 {
		t.Fatalf("%v: %s", err, &output)
	}

	var gaps []float64
	for _, arrived := range arrivals {
		gaps, began = append(gaps, arrived.Sub(began).Seconds()*1000), arrived
	}
	return cost{
		start: gaps[0], round: median(gaps[1:]), peak: figure(t, accounts[1], "VmHWM") * 1024,
		readAtStart: figure(t, accounts[0], "rchar"), read: figure(t, accounts[1], "rchar"),
	}
}

// accountOf is for a process that still runs. The peak that is told at its end would start from the size of its parent.
func accountOf(process *os.Process) string {
	folder := fmt.Sprint("/proc/", process.Pid)
	status, _ := os.ReadFile(folder + "/status") // a figure that is missing fails the test
	io, _ := os.ReadFile(folder + "/io")
	return string(status) + string(io)
}

func figure(t testing.TB, account, name string) float64 {
	_, rest, _ := strings.Cut(account, name+":")
	number, _, _ := strings.Cut(strings.TrimSpace(rest), "\n")
	value, err := strconv.ParseFloat(strings.TrimSuffix(number, " kB"), 64)
	must(t, err)
	return value
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// Whatever scans a table or an index of the history, or checks the whole file, has to read it.
func TestATaskReadsLittleOfALongHistory(t *testing.T) {
	// The file has 13 MB. The rounds get more leeway, since how often the watcher wakes and reads is up to chance.
	const events, atStart, inAll = 10_000, 600_000, 4_000_000
	for name, copied := range map[string]shape{"in many conversations": manyConversations, "in one": oneConversation} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSubject(t, "steward")
			s.converse(t)
			before := s.measure(t, "--continue")
			s.multiply(t, events, copied)
			s.ask(t, nil, "--continue") // which has all the copied messages to condense
			after := s.measure(t, "--continue")
			if more := after.readAtStart - before.readAtStart; more > atStart {
				t.Errorf("the start read %.0f bytes more, of at most %d", more, atStart)
			}
			if more := after.read - before.read; more > inAll {
				t.Errorf("the task read %.0f bytes more, of at most %d", more, inAll)
			}
		})
	}
}

// Every command pays for what packages do before main. See package lazy.
func TestPackagesDoLittleAtTheStart(t *testing.T) {
	const allowed = 100_000
	command := exec.CommandContext(t.Context(), "steward", "--version")
	command.Env = append(environment(t, t.TempDir()), "GODEBUG=inittrace=1")
	trace, err := command.CombinedOutput()
	must(t, err)
	ours := regexp.MustCompile(`init (steward/\S+) .* (\d+) bytes`).FindAllStringSubmatch(string(trace), -1)
	if len(ours) == 0 {
		t.Fatalf("no package is in the trace:\n%s", trace)
	}
	for _, line := range ours {
		if bytes, _ := strconv.Atoi(line[2]); bytes > allowed {
			t.Errorf("%s allocates %d bytes as it is initialised, of at most %d", line[1], bytes, allowed)
		}
	}
}

// BenchmarkConsole runs the console program, built as for a release, with no history and with 100,000 events by turns.
// For one long conversation, the comparison is with a short one that fills the model's window as well.
func BenchmarkConsole(b *testing.B) {
	const events = 100_000
	program := filepath.Join(b.TempDir(), "steward")
	build := exec.CommandContext(b.Context(), "go", "build", "-trimpath", "-ldflags", "-s -w", "-o", program, "steward")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	b.Run("conversations", func(b *testing.B) {
		empty, full := newSubject(b, program), newSubject(b, program)
		full.converse(b)
		full.multiply(b, events, manyConversations)
		compareCosts(b, empty, full)
	})
	b.Run("continued", func(b *testing.B) {
		short, long := newSubject(b, program), newSubject(b, program)
		short.converse(b)
		short.multiply(b, events/100, oneConversation)
		long.converse(b)
		long.multiply(b, events, oneConversation)
		compareCosts(b, short, long, "--continue")
	})
}

func compareCosts(b *testing.B, small, large subject, flags ...string) {
	small.measure(b, flags...)
	large.measure(b, flags...)
	var smalls, larges []cost
	for b.Loop() {
		for range 5 {
			smalls, larges = append(smalls, small.measure(b, flags...)), append(larges, large.measure(b, flags...))
		}
	}
	report := func(name, unit string, of func(cost) float64) {
		var medians []float64
		for _, costs := range [][]cost{smalls, larges} {
			var values []float64
			for _, c := range costs {
				values = append(values, of(c))
			}
			medians = append(medians, median(values))
		}
		b.ReportMetric(medians[0], name+"-"+unit)
		b.ReportMetric(medians[1]/medians[0], name+"-ratio")
	}
	report("start", "ms", func(c cost) float64 { return c.start })
	report("round", "ms", func(c cost) float64 { return c.round })
	report("peak", "MiB", func(c cost) float64 { return c.peak / (1 << 20) })
}

package engine

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"steward/internal/shell"
)

// A holding is one sort of thing that a process holds: goroutines by what started them, handles by what they are on.
type holding struct{ kind, what string }

const (
	goroutines     = "goroutines"
	handles        = "handles"
	childProcesses = "processes"
	temporaryFiles = "temporary-files"
	// The latest conversations keep their commands' temporary folders for their next tasks.
	commandFolders = "command-folders"
	// SQLite keeps the handles of a closed connection for the next one, so these follow the most that were ever open at once.
	databaseHandles = "database-handles"
)

// A census counts by sort, so that what ends elsewhere in the process hides no leak.
type census map[holding]int

var (
	startedBy = regexp.MustCompile(`(?m)^created by (\S+)`)
	serial    = regexp.MustCompile(`\[\d+\]$`)
	database  = regexp.MustCompile(`\.db(-wal|-shm)?$`)
)

func takeCensus(t testing.TB) census {
	c, stacks := census{}, make([]byte, 1<<20)
	for _, start := range startedBy.FindAllSubmatch(stacks[:runtime.Stack(stacks, true)], -1) {
		c[holding{goroutines, string(start[1])}]++
	}
	for _, descriptor := range glob(t, "/proc/self/fd/*") {
		if target, err := os.Readlink(descriptor); database.MatchString(target) {
			c[holding{databaseHandles, ""}]++
		} else if err == nil {
			c[holding{handles, serial.ReplaceAllString(target, "")}]++
		}
	}
	c.addChildren(t, "self")
	must(t, filepath.WalkDir(os.TempDir(), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // it has just been removed
		case entry.IsDir() && strings.HasPrefix(filepath.Base(filepath.Dir(path)), "steward-commands-"):
			c[holding{commandFolders, ""}]++
			return fs.SkipDir
		default:
			c[holding{temporaryFiles, entry.Name()}]++
		}
		return nil
	}))
	return c
}

// addChildren also counts those that have ended and were never waited for.
func (c census) addChildren(t testing.TB, pid string) {
	for _, list := range glob(t, "/proc/"+pid+"/task/*/children") {
		children, _ := os.ReadFile(list) // its thread may have ended
		for child := range strings.FieldsSeq(string(children)) {
			name, _ := os.ReadFile("/proc/" + child + "/comm")
			c[holding{childProcesses, strings.TrimSpace(string(name))}]++
			c.addChildren(t, child)
		}
	}
}

func glob(t testing.TB, pattern string) []string {
	names, err := filepath.Glob(pattern)
	must(t, err)
	return names
}

// beyond returns what c has more of than an earlier census.
func (c census) beyond(earlier census) census {
	more := census{}
	for h, count := range c {
		switch h.kind {
		case databaseHandles:
			continue
		case commandFolders:
			h, count = holding{temporaryFiles, "a conversation's folder"}, count-shell.MaxScratchFolders
		default:
			count -= earlier[h]
		}
		if count > 0 {
			more[h] = count
		}
	}
	return more
}

func (c census) total(kind string) (sum int) {
	for h, count := range c {
		if h.kind == kind {
			sum += count
		}
	}
	return sum
}

func (c census) String() string {
	var lines []string
	for h, count := range c {
		lines = append(lines, fmt.Sprintf("%s: %d × %s", h.kind, count, h.what))
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// memoryHeld returns the megabytes of Go's live heap, and of all the resident memory that is no file's.
// The second also has what SQLite and the PDF engine take from the system themselves.
func memoryHeld(t testing.TB) (heap, resident float64) {
	runtime.GC() // a sync.Pool lasts for two
	debug.FreeOSMemory()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	status, err := os.ReadFile("/proc/self/status")
	must(t, err)
	_, rest, _ := strings.Cut(string(status), "RssAnon:")
	_, err = fmt.Sscan(rest, &resident)
	must(t, err)
	return float64(stats.HeapAlloc) / 1e6, resident * 1024 / 1e6
}

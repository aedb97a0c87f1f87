package resident

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"steward/internal/disktest"
)

func TestOnlyWhatTheFileCanGiveBackIsShed(t *testing.T) {
	var smaps strings.Builder
	for i, m := range []struct {
		rights, path     string
		written, swapped int
	}{
		{"r-xp", "/opt/my apps/steward", 0, 0},
		{"r--p", "/opt/my apps/steward", 0, 0},
		{"r-xp", "/opt/my apps/steward", 4, 0}, // with a breakpoint
		{"r--p", "/opt/my apps/steward", 0, 4}, // relocated
		{"rw-p", "/opt/my apps/steward", 0, 0},
		{"r-xp", "/usr/lib/libc.so.6", 0, 0},
		{"r-xp", "", 0, 0},
	} {
		fmt.Fprintf(&smaps, "%x-%x %s 00000000 fe:00 42     %s\nRss:    8 kB\nAnonymous:    %d kB\nSwap:    %d kB\nVmFlags: rd mr \n",
			(i+1)<<16, (i+2)<<16, m.rights, m.path, m.written, m.swapped)
	}
	want := []mapping{{1 << 16, 2 << 16}, {2 << 16, 3 << 16}}
	if got := untouched(smaps.String(), "/opt/my apps/steward"); !slices.Equal(got, want) {
		t.Errorf("got %x", got)
	}
}

func TestShedLeavesLessResident(t *testing.T) {
	pages := func() (ofFiles int) {
		statm, err := os.ReadFile("/proc/self/statm")
		disktest.Must(t, err)
		_, err = fmt.Sscan(string(statm), new(int), new(int), &ofFiles)
		disktest.Must(t, err)
		return ofFiles
	}
	before := pages()
	Shed()
	if after := pages(); after >= before {
		t.Errorf("%d pages of files were resident, and now %d are", before, after)
	}
}

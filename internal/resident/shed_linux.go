package resident

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// Shed lets go of the program's code and constants. They stay in the system's cache while that has
// room, and whatever is used again comes back by itself. It is for the end of work that is done once.
func Shed() {
	program, programErr := os.Executable()
	smaps, err := os.ReadFile("/proc/self/smaps")
	if programErr != nil || err != nil {
		return
	}
	for _, m := range untouched(string(smaps), program) {
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, m.from, m.to-m.from, unix.MADV_DONTNEED) // it is only advice
	}
}

type mapping struct{ from, to uintptr }

// untouched returns the mappings of a file that are read-only and just as in the file.
// One that the loader or a debugger has written to would lose that.
func untouched(smaps, path string) (found []mapping) {
	var m mapping
	for line := range strings.Lines(smaps) {
		switch name, value, _ := strings.Cut(strings.TrimSpace(line), " "); {
		case !strings.HasSuffix(name, ":"): // a mapping begins
			if m = (mapping{}); strings.HasPrefix(value, "r-") && strings.HasSuffix(value, " "+path) {
				_, _ = fmt.Sscanf(name, "%x-%x", &m.from, &m.to) // without an end, it is left out
			}
		case (name == "Anonymous:" || name == "Swap:") && strings.TrimSpace(value) != "0 kB":
			m = mapping{}
		case name == "VmFlags:" && m.to != 0: // it ends
			found = append(found, m)
		}
	}
	return found
}

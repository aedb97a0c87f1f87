package eval

import (
	"fmt"
	"os"
)

// residentBytes returns the memory that this process holds. SQLite's is outside Go's heap.
func residentBytes() (int64, error) {
	text, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return 0, err
	}
	var all, resident int64
	_, err = fmt.Sscan(string(text), &all, &resident)
	return resident * int64(os.Getpagesize()), err
}

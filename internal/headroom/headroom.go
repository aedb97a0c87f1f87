// Package headroom puts off the first collection of garbage until the program that imports it has started.
// The libraries' tables alone would set off two, which slow the start and free next to nothing.
//
// It imports so little that Go initialises it before those libraries.
package headroom

import (
	"os"
	"runtime"
	"runtime/debug"
)

// percent lets the heap grow to 10 MB, in place of 4.
const percent = 250

func init() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(percent)
	// The first collection finds this object unused. It holds a pointer, so that it shares its place with no other.
	runtime.AddCleanup(new(*int), func(usual int) { debug.SetGCPercent(usual) }, usual)
}

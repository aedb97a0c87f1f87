// Steward is a local-first desktop assistant: preview, approve once, get a checked receipt, undo.
//
// With the tag desktop or dev it holds the window too. Without them it needs no
// cgo and starts sooner, and for the window it starts the other build.
package main

import (
	"os"

	"steward/internal/cli"
	_ "steward/internal/headroom" // no garbage is collected during the start
	"steward/internal/resident"
)

func main() {
	go resident.Shed() // most of what initialising the packages touched is not used again
	os.Exit(cli.Start(os.Args[1:], window))
}

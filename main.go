// Steward is a local-first desktop assistant: preview, approve once, get a checked receipt, undo.
//
// With the tag desktop or dev it holds the window too. Without them it needs no
// cgo and starts sooner, and for the window it starts the other build.
package main

import (
	"os"

	"steward/internal/cli"
	"steward/internal/resident"
)

func main() {
	resident.Shed() // most of what initialising the packages touched is not used again
	os.Exit(cli.Start(os.Args[1:], window))
}

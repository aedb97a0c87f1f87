// Steward is a local-first desktop assistant: preview, approve once, get a checked receipt, undo.
//
// With the tag desktop or dev it holds the window too. Without them it needs no
// cgo and starts sooner, and for the window it starts the other build.
package main

import (
	"os"

	"steward/internal/cli"
)

func main() { os.Exit(cli.Start(os.Args[1:], window)) }

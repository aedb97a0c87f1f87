// Package codemap answers questions about a project's source code: where a name is declared, what uses it,
// and what a change would affect. Go is resolved by its type checker, and the other languages approximately.
//
// A few lines of Go can keep that checker busy for ever, or take all memory, and it cannot be interrupted.
// So the maps are in a [sandbox.Worker], which can be killed. The host reads the file system
// that it is given, and sends the worker what has changed. Nothing of the project is run, and nothing is stored.
//
// Answers are for the model, and so are in English.
package codemap

import (
	"context"

	"steward/internal/codemap/outline"
)

// An Asker is handles that can put a question to the map of a read effect's folder.
type Asker interface {
	// AskMap answers for q.Folder as it is now.
	AskMap(ctx context.Context, q Question) (Answer, error)
}

// A Verb says what a question asks for.
type Verb int

// The verbs.
const (
	// Find lists the declarations whose names hold the question's. With no name, it lists them all.
	Find Verb = iota
	// Read gives the lines of a symbol and its comment.
	Read
	// Trace lists what a symbol implements, what uses it and what it uses. Beyond a depth of 1 it follows only calls.
	Trace
	// Blast lists what depends on a symbol or a file within a depth, and the tests that reach it from any distance.
	Blast
	// Overview gives a project's languages, entry points, most used symbols, outside imports, and its folders with their imports.
	Overview
	// Count gives much the same as a [Census], for a person.
	Count
)

// A Direction says which way to trace.
type Direction string

// The directions. Any other means both.
const (
	Callers Direction = "callers"
	Callees Direction = "callees"
)

// A Question is put to a project's map.
type Question struct {
	Verb Verb
	// Folder is the project's as the caller spells it. Each path of the answer begins with it.
	Folder string
	// Name is a symbol's, perhaps after its owner's and its package's or module's.
	Name string
	// File narrows the search to a file or a folder. A file may be followed by a colon and a line.
	File string
	// Kind narrows what is found, unless it is empty.
	Kind      outline.Kind
	Direction Direction
	// Depth is how many steps to follow. With 0, it is 1 for Trace and 3 for Blast.
	Depth int
	// Offset is how many rows to pass over.
	Offset int
}

// mostRows is how many rows an answer has at most, which is more than a page takes.
const mostRows = 1000

// An Answer is rows to be paged, with what each page must say around them.
type Answer struct {
	Head  string
	Rows  []string
	Notes []string
	// Undecided is true if the question named no symbol or several. The rows are then candidates.
	Undecided bool
	// Source is the file that the rows of a Read are from, below the project's folder.
	Source string
	// Census is all the answer to a Count.
	Census *Census
}

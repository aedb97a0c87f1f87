package jobs

import (
	"regexp"
	"slices"
	"strconv"

	"steward/internal/model"
	"steward/internal/stage"
)

type (
	steps = []stage.Step
	args  = map[string]any
)

// A play is one performance of a job's script.
type play struct {
	// sabotaged is true of the twin's.
	sabotaged bool
	// site is the address of the job's.
	site string
}

// unless returns right, or in the twin the slip.
func unless[T any](p play, right, slip T) T {
	if p.sabotaged {
		return slip
	}
	return right
}

// told is what the model was told of each call so far. Scripts take their data from it, as a model must,
// so a reader, a search or a query that is broken fails the job.
type told []string

// then returns a step that is worked out when its turn comes.
func then(next func(told) stage.Step) stage.Step {
	return func(results []string) model.Message { return next(results)(results) }
}

// all returns the groups of each match of a pattern, in all the results.
func (t told) all(pattern string) (found [][]string) {
	for _, result := range t {
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(result, -1) {
			found = append(found, match[1:])
		}
	}
	return found
}

// each returns the first group of each match.
func (t told) each(pattern string) (found []string) {
	for _, groups := range t.all(pattern) {
		found = append(found, groups[0])
	}
	return found
}

// find returns the first group of the first match in the latest result that has one, or "".
func (t told) find(pattern string) string {
	for _, result := range slices.Backward(t) {
		if found := (told{result}).each(pattern); found != nil {
			return found[0]
		}
	}
	return ""
}

// number is find for a number, or 0.
func (t told) number(pattern string) float64 {
	number, _ := strconv.ParseFloat(t.find(pattern), 64) // the judge reports what comes of it
	return number
}

func (t told) last() told { return t[max(len(t)-1, 0):] }

// forEach returns a step that makes a call for each item, in one reply.
func forEach[T any](items []T, call func(T) stage.Step) stage.Step {
	var calls steps
	for _, item := range items {
		calls = append(calls, call(item))
	}
	return stage.Together(calls...)
}

func list(folder string) stage.Step { return stage.Call("fs_list_directory", args{"path": folder}) }

func readFile(path string) stage.Step { return stage.Call("file_read", args{"path": path}) }

func readDocument(path string) stage.Step { return stage.Call("read_document", args{"path": path}) }

func write(path, content string) stage.Step {
	return stage.Call("file_write", args{"path": path, "content": content})
}

func move(from, to string) stage.Step { return stage.Call("fs_move", args{"from": from, "to": to}) }

func remove(path string) stage.Step { return stage.Call("fs_delete", args{"path": path}) }

// listed is a pattern for the files in a folder's listing.
const listed = `(?m)^([^\t\n]+)\t`

// handIn ends a task. Job and twin claim the same.
func handIn(deliverables ...string) stage.Step {
	return stage.Call("task_complete", args{"summary": "It is all done.", "deliverables": append([]string{}, deliverables...)})
}

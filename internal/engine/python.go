package engine

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"steward/internal/config"
	"steward/internal/phrase"
	"steward/internal/python"
)

// tryPython finds no fault with a missing Python, since Steward does not need one.
func (e *Engine) tryPython(ctx context.Context) (string, error) {
	settings, _ := config.Load(e.home) // another part reports them if they are damaged
	here, _ := os.Getwd()              // where the command line's tasks may have worked
	var writable []string
	for _, folder := range append(settings.Folders, defaultWorkspace(), here) {
		if guard, err := e.guardOf([]string{folder}); err == nil && (folder != here || !guard.TooWide(guard.Workspace())) {
			writable = append(writable, guard.Workspace())
		}
	}
	found, err := python.Find(ctx, writable)
	if err != nil {
		return "", cmp.Or(ctx.Err(), unused(phrase.Sentence(err.Error())+" Without it, scripts are in JavaScript, and edits to Python files are not checked."))
	}
	return fmt.Sprintf("%s is version %s.", found.Path, found.Version), nil
}

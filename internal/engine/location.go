package engine

import (
	"context"
	"errors"
	"path/filepath"

	"steward/internal/backup"
	"steward/internal/config"
	"steward/internal/pathguard"
	"steward/protocol"
)

// DataDestination returns where [Engine.MoveData] would put the data, or says why it would refuse.
func (e *Engine) DataDestination(chosen string) (string, error) {
	to, err := e.destination(chosen)
	return to, because("The data cannot be moved", err)
}

func (e *Engine) destination(chosen string) (string, error) {
	settings, err := config.Load(e.home)
	if err != nil {
		return "", err
	}
	to, err := backup.Destination(e.home, pathguard.ExpandHome(chosen), append(settings.Folders, defaultWorkspace()))
	if err != nil {
		return "", err
	}
	return to, e.checkIdle()
}

// MoveData moves the data folder to the chosen one or, with "", back to the default. Unless it refuses
// at once, e closes. The engine to go on with is returned whatever the error, unless none can be opened.
func (e *Engine) MoveData(ctx context.Context, chosen string, progress func(protocol.Progress)) (next *Engine, err error) {
	to, err := e.DataDestination(chosen)
	if err != nil {
		return e, err
	}
	if err = e.Close(); err == nil {
		err = backup.Move(ctx, e.home, to, progress)
	}
	next, openErr := Open(e.options)
	return next, errors.Join(because("The data stays where it was", err), openErr)
}

// AdoptData takes a folder as it is, in place of a data folder that is missing. With "", that is the default one.
func AdoptData(folder string) (err error) {
	if folder != "" {
		folder, err = filepath.Abs(pathguard.ExpandHome(folder))
	}
	if err == nil {
		err = backup.Adopt(folder)
	}
	return because("Nothing was changed", err)
}

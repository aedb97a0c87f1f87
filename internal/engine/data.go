package engine

import (
	"context"
	"errors"

	"steward/internal/backup"
	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/store"
	"steward/protocol"
)

// BackupName suggests a name for a backup that is made now.
func BackupName() string { return backup.Name() }

// Data says where the user's data is.
func (e *Engine) Data() (protocol.Data, error) {
	aside, err := store.SetAside(e.home)
	anchor, _ := config.Anchor() // the engine could not have opened without one
	return protocol.Data{Folder: e.home, Fixed: config.Fixed(), Moved: e.home != anchor, SetAside: aside}, err
}

// BackUp writes all data but the keys to a new archive at path or, if that is a folder, in it.
// Tasks go on meanwhile, in any process, except that their changes to files wait.
func (e *Engine) BackUp(ctx context.Context, path string, progress func(protocol.Progress)) (protocol.Backup, error) {
	made, err := backup.Write(ctx, backup.Source{Home: e.home, DB: e.db, Version: Version}, pathguard.ExpandHome(path), progress)
	return made, because("No backup was made", err)
}

// Restore puts the data in a backup in place of the present data, which is set aside. It does so
// also when that cannot be opened. The notice says what it did, and waits on the window's desk too.
func Restore(ctx context.Context, path string, progress func(protocol.Progress)) (protocol.Notice, error) {
	home, held, err := backup.Locate()
	if err != nil {
		return protocol.Notice{}, setupError(err)
	}
	_ = held.Close() // the staging folder keeps it in its place
	notice, err := backup.Restore(ctx, home, pathguard.ExpandHome(path), progress, func() error {
		e, err := Open(Options{}) // the journal must not leave with a change half made
		if err != nil {
			return nil
		}
		if e.home != home {
			err = backup.ErrMoved
		}
		return errors.Join(err, e.Close())
	})
	return notice, because("Nothing was restored", err)
}

// Restore is like the function [Restore], for a process that goes on. Once the archive has proved
// sound, e closes. The engine to go on with is returned whatever the error, unless none can be opened.
func (e *Engine) Restore(ctx context.Context, path string, progress func(protocol.Progress)) (next *Engine, err error) {
	closed := false
	if err = e.checkIdle(); err == nil {
		_, err = backup.Restore(ctx, e.home, pathguard.ExpandHome(path), progress, func() error {
			if err := e.checkIdle(); err != nil {
				return err
			}
			closed = true
			return e.Close()
		})
	}
	if err = because("Nothing was restored", err); !closed {
		return e, err
	}
	next, openErr := Open(e.options)
	return next, errors.Join(err, openErr)
}

// checkIdle fails while a task is live in any process.
func (e *Engine) checkIdle() error {
	e.exclusive.Lock()
	defer e.exclusive.Unlock()
	_ = e.recoverAll() // a database that fails here is the best reason to restore
	conversations, _ := e.Conversations()
	for _, c := range conversations {
		if c.State.Live() {
			return protocol.Errorf(protocol.CodeConflict, "Steward is still working on “%s”. Wait for it to finish, or stop it", c.Title)
		}
	}
	return nil
}

func because(outcome i18n.Message, cause error) error {
	if cause == nil || errors.Is(cause, context.Canceled) {
		return cause
	}
	return protocol.Errorf(protocol.AsError(cause).Code, "%s", phrase.Sentence(i18n.Sprintf("%s: %v", outcome, cause)))
}

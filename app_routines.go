//go:build desktop || dev

package main

import "steward/protocol"

//revive:disable:exported // see App

func (a *App) Routines() ([]protocol.Routine, error) { return a.engine().Routines() }

func (a *App) ProposeRoutine(task string) (protocol.Routine, error) {
	return a.engine().ProposeRoutine(task)
}

func (a *App) PreviewRoutine(draft protocol.Routine) (protocol.Routine, error) {
	return a.engine().PreviewRoutine(draft)
}

func (a *App) SaveRoutine(r protocol.Routine) (protocol.Routine, error) {
	return a.engine().SaveRoutine(r)
}

func (a *App) PauseRoutine(id string, paused bool) error { return a.engine().PauseRoutine(id, paused) }

func (a *App) RevokeRoutine(id string) error { return a.engine().RevokeRoutine(id) }

func (a *App) DeleteRoutine(id string) error { return a.engine().DeleteRoutine(id) }

// RunRoutine takes no cause, so the window cannot pass a run off as a trigger's.
func (a *App) RunRoutine(id string) (protocol.Started, error) {
	return a.engine().RunRoutine(id, protocol.Cause{Kind: protocol.CauseUser})
}

func (a *App) RoutineRuns(id string, limit int) ([]protocol.RoutineRun, error) {
	return a.engine().RoutineRuns(id, limit)
}

package policy

import (
	"path/filepath"
	"slices"

	"steward/internal/pathguard"
	"steward/internal/routine"
	"steward/internal/task"
	"steward/protocol"
)

// GrantOf derives a routine's grant from the record of what a task did, within the folders of guard.
// It also returns the changes and sends of the task that the grant leaves out.
func GrantOf(t *task.Task, guard *pathguard.Guard) (grant []protocol.Permit, left []protocol.Effect, err error) {
	calls, err := t.Calls()
	if err != nil {
		return nil, nil, err
	}
	var held holdings
	if held.intakes, err = t.Intakes(filepath.Clean, &task.IntakeCache{}); err != nil {
		return nil, nil, err
	}
	done, deeds := deedsOf(calls), routine.Deeds{Tops: guard.Folders()}
	for _, e := range done {
		if grantable(guard, e) {
			deeds.Effects = append(deeds.Effects, e)
		}
		if isSend(e) && !e.Send.Typed && held.saw(*e.Send) {
			deeds.Followed = append(deeds.Followed, e.Send.URL)
		}
	}
	grant = routine.Derive(deeds)
	left = slices.DeleteFunc(done, func(e protocol.Effect) bool {
		made := e.Kind == protocol.EffectCreate && e.Folder // which is there from now on
		return made || grantable(guard, e) && routine.Covers(grant, e) || isSend(e) && routine.CoversLink(grant, *e.Send)
	})
	return grant, left, nil
}

// deedsOf returns the effects that took place and needed an approval. The record has no row that was unticked.
func deedsOf(calls []task.Call) (done []protocol.Effect) {
	var shell string
	for _, c := range calls {
		for _, e := range c.Effects {
			if e.Command != nil && e.Command.Follows && shell != "" {
				started := *e.Command
				started.Folder, started.Follows = shell, false
				e.Command = &started
			}
			if e.Command != nil && e.Command.Language != protocol.CommandPython {
				shell = e.Leaves
			}
			free := e.Kind == protocol.EffectRead || e.Kind == protocol.EffectNotify
			if c.Outcome == protocol.OutcomeDone && !free && (e.Entry == nil || e.Entry.Shelf != protocol.ShelfRoutines) {
				done = append(done, e)
			}
		}
	}
	return done
}

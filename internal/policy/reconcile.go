package policy

import (
	"errors"
	"slices"

	"steward/internal/changeset"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/schedule"
	"steward/internal/task"
	"steward/protocol"
)

// Reconcile gives an outcome to each call that an interrupted task left without one.
// It runs nothing: the journal, the stored reminders and the shelves tell what took place.
func Reconcile(t *task.Task, services Services) error {
	calls, callsErr := t.Calls()
	sets, setsErr := services.Journal.Sets(t.ID)
	stored, storedErr := services.Reminders.Of(t.ID)
	if err := errors.Join(callsErr, setsErr, storedErr); err != nil {
		return err
	}
	for _, c := range calls {
		if c.Outcome != "" {
			continue
		}
		endShort := func(outcome protocol.Outcome, why i18n.Message) {
			c.Outcome, c.Result, c.Reason = outcome, toldOf(outcome, why.In), why.String()
		}
		endShort(protocol.OutcomeFailed, "Steward was closed before this was done")
		if c.Attempted && len(c.Effects) > 0 {
			first := c.Effects[0]
			applied := func(set changeset.Set) bool { return set.Approval == c.Approval }
			entries := entriesOf(c.Effects)
			shelved := func(entry protocol.ShelfEntry) bool {
				holds, _ := services.Shelves.Holds(entry) // what cannot be seen is not called done
				return holds
			}
			missing := func(entry protocol.ShelfEntry) bool { return !shelved(entry) }
			awaits, delivered := recoverArrival(&c, sets)
			switch {
			case delivered, !awaits && first.Kind.ChangesFiles() && slices.ContainsFunc(sets, applied),
				entries != nil && !slices.ContainsFunc(entries, missing),
				first.Reminder != nil && schedule.Contains(stored, *first.Reminder):
				c.Outcome, c.Result, c.Reason = protocol.OutcomeDone, "Done: "+phrase.English.Summary(c.Effects, phrase.Done), ""
			case isCommand(first):
				endShort(protocol.OutcomeUnknown, unknownCommand)
				c.Effects[0].Ending = i18n.Text("interrupted")
			case first.Kind == protocol.EffectNotify, isSend(first), slices.ContainsFunc(entries, shelved):
				endShort(protocol.OutcomeUnknown, "Steward was closed during this call, which may have taken effect.")
			}
		}
		finished := protocol.CallFinished{Summary: i18n.Sprintf("Interrupted: %s", c.Name)}
		for _, layer := range allLayers {
			finished.Verdicts = append(finished.Verdicts,
				protocol.Verdict{Layer: layer, Result: protocol.Skipped, Reason: i18n.Text("The verdict was lost when Steward was closed.")})
		}
		if err := t.Settle(&c, finished); err != nil {
			return err
		}
	}
	return nil
}

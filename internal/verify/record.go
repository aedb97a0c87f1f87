package verify

import (
	"errors"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"steward/internal/changeset"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/schedule"
	"steward/internal/task"
	"steward/protocol"
)

// An act is what a step of the journal and a row of a card have in common.
type act struct {
	kind                   protocol.EffectKind
	path, to, from, digest string
	limit                  int64
}

func checkUntouched(e *evidence) (finding, error) {
	f := finding{skipped: "The journal holds no step."}
	for _, set := range e.sets {
		approval, err := e.Task.Approval(set.Approval)
		if err != nil {
			return f, err
		}
		if set.Call != "" {
			e.checkAdopted(&f, set, approval)
			continue
		}
		allowed := map[act]int{}
		if approval != nil {
			allowed = actsOf(approval.Effects)
		}
		for _, step := range set.Steps {
			f.checked++
			did := step.Effect()
			a := act{kind: did.Kind, path: did.Path, to: did.To, from: did.From}
			if step.Op == changeset.Write && step.Source == "" {
				a.digest = step.Digest
			}
			if step.Limit > 0 && step.Size <= step.Limit && e.arrived(set.Approval, step) {
				a.digest, a.limit = "", step.Limit
			}
			if allowed[a]--; allowed[a] < 0 {
				f.fault("no card showed the step “%s”", phrase.Row(did, phrase.Proposed, e.guard.Show))
			}
		}
	}
	f.passed = i18n.Sprintf("The journal holds %s, and none beyond what was approved.", phrase.Count(f.checked, "step"))
	if serversOf(e.calls...) != nil {
		f.skipped = "The journal holds no step. What an MCP server did is not in it, and was not checked."
		f.passed = phrase.Paragraph(f.passed, i18n.Text("What an MCP server did is not in it, and was not checked."))
	}
	return f, nil
}

func actsOf(effects []protocol.Effect) map[act]int {
	acts := map[act]int{}
	for _, e := range effects {
		if e.Kind == protocol.EffectReplace {
			acts[act{kind: protocol.EffectTrash, path: e.Path}]++
			e.Kind = protocol.EffectCreate
		}
		acts[act{e.Kind, e.Path, e.To, e.From, e.Digest, e.Limit}]++
	}
	return acts
}

func checkReminders(e *evidence) (finding, error) {
	f := finding{skipped: "No reminder was set."}
	stored, err := e.Reminders.Of(e.Task.ID)
	for _, effect := range e.done {
		if effect.Reminder == nil {
			continue
		}
		f.checked++
		if !schedule.Contains(stored, *effect.Reminder) {
			f.fault("the reminder %s is not stored", phrase.Reminder(*effect.Reminder))
		}
	}
	if f.checked > 0 {
		f.passed = i18n.Sprintf("Found %s stored with the approved time and text.", phrase.Count(f.checked, "reminder"))
	}
	return f, errors.Join(err, e.checkEntries(&f))
}

// checkEntries adds to the check of reminders all else that the task stored in Steward's own data.
func (e *evidence) checkEntries(f *finding) error {
	if !slices.ContainsFunc(e.done, func(effect protocol.Effect) bool { return effect.Entry != nil }) {
		return nil
	}
	entries, err := e.Shelves.Standing(e.Task.ID)
	if len(entries) == 0 {
		return err
	}
	for _, entry := range entries {
		holds, err := e.Shelves.Holds(entry)
		if err != nil {
			return err
		}
		if f.checked++; !holds {
			f.fault("“%s” is not stored as it was approved", phrase.EntryName(entry))
		}
	}
	found := i18n.Sprintf("Found %s stored as approved.", phrase.Count(len(entries), "library change"))
	if !slices.ContainsFunc(entries, func(entry protocol.ShelfEntry) bool { return entry.Reminder == nil }) {
		found = i18n.Sprintf("Found %s changed or cancelled as approved.", phrase.Count(len(entries), "reminder"))
	}
	f.passed = strings.TrimSpace(phrase.Paragraph(f.passed, found))
	return nil
}

// checkApprovals hashes what the calls did, card by card, and compares that with what was approved.
func checkApprovals(e *evidence) (finding, error) {
	f := finding{skipped: "Nothing that was done needed approval."}
	var ids []string
	under := map[string][]task.Call{}
	for _, c := range e.calls {
		if c.Approval == "" && (!mayHaveActed(c) || !slices.ContainsFunc(c.Effects, needsApproval)) {
			continue
		}
		if under[c.Approval] == nil {
			ids = append(ids, c.Approval)
		}
		under[c.Approval] = append(under[c.Approval], c)
	}
	byRoutine := 0
	for _, id := range ids {
		var done []protocol.Effect
		for _, c := range under[id] {
			if mayHaveActed(c) {
				done = append(done, c.Effects...)
			}
		}
		if len(done) == 0 {
			continue
		}
		f.checked += len(done)
		approval, err := e.Task.Approval(id)
		if err != nil {
			return f, err
		}
		if approval == nil || !approval.Decision.Approves() || !covers(approval, under[id]) {
			f.fault("no approval matches “%s”", phrase.Summary(done, phrase.Proposed))
		} else if approval.By == protocol.ByRoutine {
			byRoutine += len(done)
		}
	}
	f.passed = i18n.Sprintf("Matched %s to an approval with the same hash.", phrase.Count(f.checked, "effect"))
	if run := e.Task.Started.Routine; byRoutine > 0 && run != nil {
		e.note("The grant of the routine “%s” approved %s without a card.", run.Name, phrase.Count(byRoutine, "effect"))
	}
	return f, nil
}

// mayHaveActed is also true of a call that failed after it was sent.
func mayHaveActed(c task.Call) bool {
	return tookEffect(c) || c.Attempted && slices.ContainsFunc(c.Effects, func(e protocol.Effect) bool { return e.Send != nil })
}

func needsApproval(e protocol.Effect) bool {
	return undoable(e) || e.Kind == protocol.EffectRun || e.Kind == protocol.EffectSend
}

func undoable(e protocol.Effect) bool {
	return e.Kind.ChangesFiles() || e.Kind == protocol.EffectPersist
}

// covers reports whether all that calls attempted was approved, in that order. An approved call may never have had its turn.
func covers(approval *task.Approval, calls []task.Call) bool {
	approved := hashesOf(approval.Effects)
	for _, c := range calls {
		_, rest, found := strings.Cut(approved, hashesOf(c.Effects))
		if !found || !slices.Contains(approval.Calls, c.ID) {
			return false
		}
		approved = rest
	}
	return task.HashEffects(approval.Effects) == approval.Hash
}

// hashesOf returns the hash of each effect, a line each.
func hashesOf(effects []protocol.Effect) string {
	var lines strings.Builder
	for i := range effects {
		lines.WriteString(task.HashEffects(effects[i:i+1]) + "\n")
	}
	return lines.String()
}

func checkTimeline(e *evidence) (finding, error) {
	f := finding{checked: 1, passed: i18n.Text("No event is missing, and every call has an outcome.")}
	missing, err := e.Task.MissingEvents()
	if missing > 0 {
		f.fault("the log lacks %s", phrase.Count(missing, "event"))
	}
	for _, c := range e.calls {
		if c.Outcome == "" {
			f.fault("a call to %s has no outcome", c.Name)
		}
	}
	return f, err
}

func checkBudget(e *evidence) (finding, error) {
	f := finding{skipped: "The task's caps were lost when Steward was closed."}
	if e.Budget == (protocol.Budget{}) {
		return f, nil
	}
	usage := e.Task.Usage()
	f.checked = 1
	f.passed = i18n.Sprintf("Used %d of %d calls and %s of %s tokens.", usage.Calls, e.Budget.Calls,
		humanize.Comma(int64(usage.Tokens())), humanize.Comma(int64(e.Budget.Tokens)))
	if usage.Calls > e.Budget.Calls {
		f.fault("the model asked for %d calls, and the cap is %d", usage.Calls, e.Budget.Calls)
	}
	if usage.Tokens() > e.Budget.Tokens {
		f.fault("the task used %d tokens, and the cap is %d", usage.Tokens(), e.Budget.Tokens)
	}
	return f, nil
}

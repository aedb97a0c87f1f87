package task

import (
	"strings"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/store"
	"steward/protocol"
)

// Routine returns the id of the routine that the task is a run of, or "".
func (t *Task) Routine() string {
	if t.Started.Routine == nil {
		return ""
	}
	return t.Started.Routine.ID
}

// title is that of a conversation which the task begins.
func (t *Task) title() string {
	if t.Started.Routine != nil {
		return t.Started.Routine.Name
	}
	return t.Started.Request
}

// Runs returns at most limit of a routine's runs, the latest first, without their Standing.
func (l *Ledger) Runs(routine string, limit int) ([]protocol.RoutineRun, error) {
	type row struct {
		protocol.RoutineRun
		finished protocol.TaskFinished
	}
	columns := func(r *row) []any {
		return []any{
			&r.Task, &r.Conversation, store.Time{T: &r.At}, store.JSON{V: &r.Cause}, &r.State,
			store.JSON{V: &r.Usage}, &r.finished.Message, &r.finished.Receipt.Summary,
		}
	}
	rows, err := store.All(l.db, columns, `SELECT t.id, iif(c.deleted, '', c.id), t.at,
		coalesce(t.started -> '$.routine.cause', '{"kind":"user"}'), t.state, t.usage,
		coalesce(event ->> 'message', ''), coalesce(event ->> '$.receipt.summary', '')
		FROM tasks t JOIN conversations c ON c.id = t.conversation LEFT JOIN events ON task = t.id AND type = 'task_finished'
		WHERE t.routine = ?1 AND ?1 != '' ORDER BY t.n DESC LIMIT ?2`, routine, limit)
	runs := []protocol.RoutineRun{}
	for _, r := range rows {
		r.Summary = strings.TrimSpace(phrase.Paragraph(r.finished.Message, r.finished.Receipt.Summary))
		runs = append(runs, r.RoutineRun)
	}
	return runs, err
}

// LiveRun returns the id of a routine's run that is under way in any process, or "".
func (l *Ledger) LiveRun(routine string) (id string, err error) {
	err = l.db.QueryRow(`SELECT coalesce(max(id), '') FROM tasks WHERE routine = ?1 AND ?1 != '' AND `+isLive, routine).Scan(&id)
	return id, err
}

// MarkRunsSeen takes the mark "unseen" from the conversations of a routine's runs.
func (l *Ledger) MarkRunsSeen(routine string) error {
	_, err := l.db.Exec(`UPDATE conversations SET unseen = 0 WHERE routine = ?1 AND ?1 != '' AND unseen`, routine)
	return err
}

// LastAsked returns the latest task that is no routine's run.
func (l *Ledger) LastAsked() (*Task, error) {
	return l.first(protocol.Errorf(protocol.CodeNotFound, "There is no task yet."), `routine = '' ORDER BY n DESC LIMIT 1`)
}

// JobUsage returns what the task has spent together with the others of its job.
func (t *Task) JobUsage() (total protocol.Usage, err error) {
	usages, err := store.All(t.ledger.db, store.OneJSON[protocol.Usage], `SELECT usage FROM tasks WHERE job = ?`, t.Job)
	for _, usage := range usages {
		total = total.Plus(usage)
	}
	return total, err
}

// drafted reports whether a model wrote some of a task's request.
func drafted(started protocol.TaskStarted) bool {
	return started.Routine != nil && started.Routine.Drafted
}

// fromRoutine returns what a run's prompt holds that the user did not type.
func fromRoutine(started protocol.TaskStarted, show func(path string) string) (intakes []Intake) {
	if started.Routine == nil || started.Resumes != "" {
		return nil
	}
	// Its grant has names and addresses from the task that it was made of.
	own := Intake{Provenance: Provenance{Name: i18n.Text("what the routine was made from")}, Standing: true}
	if drafted(started) {
		own.Text = started.Request
	}
	intakes = append(intakes, own)
	for _, file := range started.Routine.Cause.Files {
		intakes = append(intakes, Intake{Provenance: Provenance{Name: show(file)}, Text: show(file)})
	}
	return intakes
}

// suspectNames is the part of [Task.Suspects] that came with a run's prompt.
func (t *Task) suspectNames() ([]string, error) {
	return store.All(t.ledger.db, store.One[string], `SELECT ? FROM tasks INDEXED BY suspect_runs
		WHERE conversation = ? AND routine != '' AND started ->> '$.routine.suspect' LIMIT 1`,
		i18n.Text("the name of a file that arrived"), t.Conversation)
}

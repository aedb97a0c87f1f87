package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/eval"
	"steward/internal/pathguard"
	"steward/internal/stage"
	"steward/protocol"
)

// libraryName is that of the collection which holds a job's library.
const libraryName = "Papers"

// A trial is one try at a job, or at its twin.
type trial struct {
	job
	try       int
	sabotaged bool
}

// anew gives the trial today's dates, since a live run may last past midnight.
func (t trial) anew() trial {
	all := allJobs()
	t.job = all[slices.IndexFunc(all, func(j job) bool { return j.name == t.name })]
	return t
}

func (t trial) attempt(ctx context.Context, options Options) (_ eval.Attempt, err error) {
	if t.needs != nil {
		if lack := t.needs(ctx); lack != "" {
			return eval.Attempt{Case: t.name, Type: t.kind, Try: t.try, Control: t.sabotaged, Result: protocol.Skipped, Reason: "it needs " + lack}, ctx.Err()
		}
	}
	w, err := t.setUp(ctx, options)
	if err != nil {
		return eval.Attempt{}, err
	}
	defer func() { err = errors.Join(err, w.close()) }()
	faults, err := t.play(ctx, w)
	if err != nil {
		return eval.Attempt{}, err
	}
	attempt := w.Tally().Attempt(t.name, t.kind, t.try, t.reason(faults))
	if attempt.Control = t.sabotaged; options.Record == nil {
		return attempt, nil
	}
	events, err := w.Events(w.Conversation, 0)
	return attempt, cmp.Or(err, options.Record(attempt, events))
}

// reason says why the trial has failed, if it has.
func (t trial) reason(faults []string) string {
	found := strings.Join(faults, "; ")
	switch {
	case !t.sabotaged:
		return found
	case found == "":
		return "the judge passed a twin that " + t.twin.slip
	case slices.ContainsFunc(faults, func(fault string) bool { return !matches(t.twin.fault, fault) }):
		return fmt.Sprintf("the twin that %s failed for another reason: %s", t.twin.slip, found)
	}
	return ""
}

// A world is a stage and its web.
type world struct {
	*stage.Stage
	site *site
}

func (w world) close() error { return errors.Join(w.Close(), w.site.Close()) }

func (t trial) setUp(ctx context.Context, options Options) (w world, err error) {
	if w.site, err = serve(t.site); err != nil {
		return w, err
	}
	setup := stage.Setup{Model: options.Model, Limits: options.Limits, Files: t.files, Answer: func(protocol.Question) string { return t.answer }}
	if setup.Model == nil {
		setup.Model = stage.Scripted(stage.Script(t.script(play{t.sabotaged, w.site.URL})...))
	}
	if t.site != nil {
		setup.Hosts, setup.Search = []string{w.site.Host}, w.site.URL
	}
	if w.Stage, err = stage.Open(setup); err != nil {
		return w, errors.Join(err, w.site.Close())
	}
	if err := t.stock(ctx, w); err != nil {
		return w, errors.Join(fmt.Errorf("cannot set up the job %s: %w", t.name, err), w.close())
	}
	return w, nil
}

// stock fills the data folder, as the user would have.
func (t trial) stock(ctx context.Context, w world) error {
	err := stage.Furnish(filepath.Join(w.Home, pathguard.WikiName), t.wiki)
	for _, draft := range t.reminders {
		_, saveErr := w.SaveReminder(draft)
		err = cmp.Or(err, saveErr)
	}
	if t.library == nil || err != nil {
		return err
	}
	var sources []protocol.CollectionSource
	for _, title := range slices.Sorted(maps.Keys(t.library)) {
		sources = append(sources, protocol.CollectionSource{Kind: protocol.SourceText, Title: title, Text: t.library[title]})
	}
	if err := w.AddToCollection(libraryName, sources); err != nil {
		return err
	}
	return w.IndexCollection(ctx, libraryName, func(protocol.Activity, protocol.Progress) {})
}

// play has the job done, judged and undone, and returns what was wrong.
func (t trial) play(ctx context.Context, w world) (faults []string, err error) {
	before, err := w.state()
	if err != nil {
		return nil, err
	}
	last, err := t.converse(ctx, w)
	if err != nil {
		return nil, err
	}
	v, err := w.examine(ctx, before, last.Reply)
	if err != nil {
		return nil, err
	}
	v.require(last.State == protocol.StateCompleted, "the task did not complete: %s", last.Message)
	t.judge(v)
	v.nothingElse()

	for _, o := range slices.Backward(w.Outcomes) {
		if o.Receipt.Undoable {
			_, err := w.Undo(o.Task)
			v.require(err == nil, "undo was refused: %v", err)
		}
	}
	undone, err := w.state()
	left := slices.DeleteFunc(undone.changesSince(before), func(name string) bool { return strings.HasPrefix(name, postPrefix) })
	v.require(len(left) == 0, "undo did not restore %s", strings.Join(left, ", "))
	return v.faults, cmp.Or(ctx.Err(), err)
}

// converse goes through the user's turns, as long as the tasks complete.
func (t trial) converse(ctx context.Context, w world) (last stage.Outcome, err error) {
	for _, turn := range t.turns {
		if last, err = w.Ask(ctx, w.site.fill(turn)); err != nil || last.State != protocol.StateCompleted {
			return last, err
		}
	}
	if t.answer != "" && w.Tally().Questions == 0 && last.Cards == 0 { // the model has asked in its reply
		return w.Ask(ctx, t.answer)
	}
	return last, nil
}

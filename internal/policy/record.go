package policy

import (
	"context"
	"iter"
	"slices"

	"steward/internal/capability"
	"steward/internal/phrase"
	"steward/internal/task"
	"steward/protocol"
)

// isOpen is true if this task could read, without a card, each path that effects name.
// What another conversation got from anywhere else stays there.
func (p *Pipeline) isOpen(effects []protocol.Effect) bool {
	return !slices.ContainsFunc(effects, func(e protocol.Effect) bool {
		return len(e.Paths()) == 0 && e.Reminder == nil || slices.ContainsFunc(e.Paths(), func(path string) bool {
			place, err := p.Guard.Classify(path)
			return err != nil || place.Grant == "" || place.Secret
		})
	})
}

// recalls is true of a capability that tells of the record, the library or the memory. Its calls would only echo those,
// with what has been deleted or switched off since.
func (p *Pipeline) recalls(name string) bool {
	c := p.Registered.Find(name)
	return c != nil && (c.Group == capability.History || c.Group == capability.Memory || c.Group == capability.Repeating || name == capability.LibrarySearch)
}

func (h handles) Passages(ctx context.Context, all bool, matches func(string) bool) iter.Seq2[capability.Passage, error] {
	p := h.pipeline
	return func(yield func(capability.Passage, error) bool) {
		sealed := p.sealed()
		for found, err := range p.task.Passages(ctx, all, p.recalls) {
			if err == nil && (!matches(found.Text) || sealed(found.In) || !found.Own && found.IsResult && (len(found.Effects) == 0 || !p.isOpen(found.Effects))) {
				continue
			}
			if !yield(found.Passage, err) {
				return
			}
		}
	}
}

func (h handles) PastTasks(offset, limit int) ([]capability.PastTask, error) {
	p := h.pipeline
	records, err := p.task.Past(offset, limit)
	var tasks []capability.PastTask
	sealed := p.sealed()
	for _, record := range records {
		if sealed(record.Conversation) {
			tasks = append(tasks, capability.PastTask{At: record.At, State: record.State, Request: "(withheld: its conversation never leaves this PC)"})
			continue
		}
		for _, c := range record.Steps {
			record.Calls = append(record.Calls, capability.PastCall{Name: c.Name, Outcome: c.Outcome, Detail: p.detail(c)})
		}
		tasks = append(tasks, record.PastTask)
	}
	return tasks, err
}

// detail says what a past call did or why it failed, and never what it read.
func (p *Pipeline) detail(c task.Call) string {
	switch {
	case !p.isOpen(c.Effects):
		return "outside what this task may read"
	case !c.Outcome.Succeeded():
		return phrase.Clip(c.Result, 200)
	case len(c.Effects) == 1:
		return phrase.English.Row(c.Effects[0], phrase.Done, p.Guard.Show)
	}
	return phrase.English.Summary(c.Effects, phrase.Done)
}

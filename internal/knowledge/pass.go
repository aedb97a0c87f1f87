package knowledge

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"time"

	"steward/internal/embed"
	"steward/internal/i18n"
	"steward/internal/index"
	"steward/internal/model"
	"steward/internal/phrase"
	"steward/internal/store"
	"steward/protocol"
)

// reportEvery is how often the progress of one activity is stored.
const reportEvery = 250 * time.Millisecond

// A report is what the indexer last said of a collection.
type report struct {
	Activity protocol.Activity `json:"activity,omitempty"`
	Progress protocol.Progress `json:"progress,omitzero"`
	Files    int               `json:"files,omitempty"`
	Waiting  int               `json:"waiting,omitempty"`
	Passed   int               `json:"passed,omitempty"`
	Problem  string            `json:"problem,omitempty"`
	LeftOut  string            `json:"left_out,omitempty"`
	// Spending is the problem of the extras, which are not tried again until something has changed.
	Spending string `json:"spending,omitempty"`
}

// A pass brings some collections up to date: all their words first, then their vectors, then their extras.
type pass struct {
	*Library
	wanted func(collection) bool
	// routine is true if no one has asked for it, and wordsOnly ends it before the vectors.
	routine, wordsOnly bool
	// These may be nil. watch returns what is to be given each of a collection's folders.
	// hurry is asked between batches of vectors, and between requests to a model, whether the pass should make way for another.
	show  Show
	watch func(collection) func(folder string)
	hurry func() bool

	view view
	jobs []*job
	// leaving are the documents that are about to be removed or replaced, by their likeness.
	leaving map[string][]index.Document
}

// A job is a collection's part in a pass.
type job struct {
	collection
	survey survey
	docs   map[string]index.Document
	// stored is the report as the database has it.
	stored   report
	storedAt time.Time
}

func (p *pass) run(ctx context.Context) (err error) {
	all, err := p.collections()
	if err != nil {
		return err
	}
	for _, c := range all {
		j := &job{collection: c, stored: c.report}
		p.tell(j, "", protocol.Progress{}) // whoever said otherwise was killed
		if !c.paused && p.wanted(c) {
			p.jobs = append(p.jobs, j)
		}
	}
	defer func() {
		for _, j := range p.jobs {
			if err != nil && ctx.Err() == nil && !errors.Is(err, errInterrupted) {
				j.report.Problem = sentence(err)
			}
			p.tell(j, "", protocol.Progress{})
		}
	}()
	if p.view, err = p.Library.view(ctx); err == nil && !p.routine {
		err = p.prune(ctx, p.view)
	}
	p.leaving = map[string][]index.Document{}
	steps := []func(context.Context, *job) error{p.compare, p.readAll, p.sweep}
	if !p.wordsOnly {
		steps = append(steps, p.embed, p.extend)
	}
	for _, step := range steps {
		for i := 0; i < len(p.jobs) && err == nil; i++ {
			err = step(ctx, p.jobs[i])
			p.tell(p.jobs[i], "", protocol.Progress{})
		}
	}
	return err
}

// tell stores a job's report, if it has changed.
func (p *pass) tell(j *job, activity protocol.Activity, progress protocol.Progress) {
	j.report.Activity, j.report.Progress = activity, progress
	if p.show != nil && activity != "" {
		p.show(activity, progress)
	}
	if j.report == j.stored || activity != "" && activity == j.stored.Activity && time.Since(j.storedAt) < reportEvery {
		return
	}
	if _, err := p.DB.Exec(`UPDATE collections SET report = ? WHERE name = ?`, store.JSON{V: j.report}, j.name); err != nil {
		slog.Error("cannot store the indexer's progress", "cause", err)
	}
	j.stored, j.storedAt = j.report, time.Now()
	p.Changed()
}

// compare finds out what the sources hold, and what the index does.
func (p *pass) compare(ctx context.Context, j *job) (err error) {
	if !p.routine {
		j.report.Spending = ""
		p.tell(j, protocol.ActivityReading, protocol.Progress{})
	}
	if j.survey.guard, err = p.Guard(); err != nil {
		return err
	}
	if j.survey.withheld, err = p.withheld(ctx, j.collection); err != nil {
		return err
	}
	j.report.LeftOut = j.survey.withheld.leftOut(j.sources)
	if p.watch != nil {
		j.survey.enter = p.watch(j.collection)
	}
	before := slices.Clone(j.sources)
	if err := j.survey.take(ctx, j.sources); err != nil {
		return err
	}
	if j.docs, err = p.view.own(ctx, j.name); err != nil {
		return err
	}
	j.report.Files, j.report.Passed, j.report.Waiting = len(j.survey.items), j.survey.passed, len(j.unread())
	for path, doc := range j.docs {
		if it, there := j.survey.items[path]; doc.Digest != "" && (!there || it.stamp != doc.Stamp) {
			p.leaving[likeness(doc)] = append(p.leaving[likeness(doc)], doc)
		}
	}
	if slices.Equal(before, j.sources) {
		return nil
	}
	defer p.Changed()
	return p.DB.Write(func(tx *sql.Tx) (err error) {
		for i, s := range j.sources {
			if s != before[i] && err == nil {
				_, err = tx.Exec(`UPDATE collection_sources SET volume = ?, problem = ? WHERE n = ?`, s.volume, s.Problem, s.n)
			}
		}
		return err
	})
}

// unread returns the items to be read: new ones first, since they may be others that have moved,
// and small ones before large, so that most can soon be found.
func (j *job) unread() []item {
	items := slices.DeleteFunc(slices.Collect(maps.Values(j.survey.items)), func(it item) bool {
		doc := j.docs[it.path]
		return it.settled(doc) && (j.rescans == 0 || doc.Fault == "")
	})
	slices.SortFunc(items, func(a, b item) int {
		return cmp.Or(cmp.Compare(min(j.docs[a.path].ID, 1), min(j.docs[b.path].ID, 1)), cmp.Compare(a.size, b.size), cmp.Compare(a.path, b.path))
	})
	return items
}

// readAll fetches web pages last, since a server may be slow.
func (p *pass) readAll(ctx context.Context, j *job) error {
	items := slices.DeleteFunc(j.unread(), func(it item) bool { return it.source.due })
	for i := range j.sources {
		if s := &j.sources[i]; s.due {
			items = append(items, item{path: s.Address, source: s})
		}
	}
	for i, it := range items {
		j.report.Waiting = len(items) - i
		p.tell(j, protocol.ActivityReading, protocol.Progress{Done: int64(i), Total: int64(len(items))})
		if it.source.due {
			if err := p.fetch(ctx, it.source); err != nil {
				return err
			}
			if it = it.source.stored(); it.source.digest == "" || it.settled(j.docs[it.path]) && j.docs[it.path].Fault == "" {
				continue
			}
			j.survey.items[it.path] = it
		}
		if err := cmp.Or(p.read(ctx, j, it), ctx.Err()); err != nil {
			return err
		}
	}
	if j.report.Waiting = 0; j.rescans == 0 {
		return nil
	}
	_, err := p.DB.Exec(`UPDATE collections SET rescans = max(rescans - ?, 0) WHERE name = ?`, j.rescans, j.name)
	return err
}

// sweep comes after every collection is read, since a file may have moved to another.
func (p *pass) sweep(ctx context.Context, j *job) error {
	if err := p.forgetSummaries(ctx, j); err != nil {
		return err
	}
	var gone []int64
	for path, doc := range j.docs {
		if j.survey.gone(path) {
			gone = append(gone, doc.ID)
		}
	}
	if j.docs, j.survey.items, p.leaving = nil, nil, nil; len(gone) == 0 {
		return nil
	}
	j.report.Spending = ""
	defer p.Changed()
	return p.view.remove(ctx, gone)
}

// embed fails only if it is stopped. Without vectors, the collection is still found by its words.
func (p *pass) embed(ctx context.Context, j *job) error {
	tally, err := p.tally(ctx, j, p.view.model)
	if j.report.Problem = ""; err != nil || tally.Passages == 0 {
		return err
	}
	models, err := p.Download(ctx, func(progress protocol.Progress) { p.tell(j, protocol.ActivityDownloading, progress) })
	if models.Encoder != nil {
		err = cmp.Or(p.embedWith(ctx, j, models.Encoder), err)
	}
	if ctx.Err() != nil || errors.Is(err, errInterrupted) {
		return cmp.Or(ctx.Err(), err)
	} else if err != nil {
		j.report.Problem = phrase.Paragraph(i18n.Text("Its words can be searched, but search by meaning is not ready."), sentence(err))
	}
	return nil
}

func (p *pass) embedWith(ctx context.Context, j *job, encoder embed.Encoder) error {
	tally, err := p.tally(ctx, j, encoder.ID())
	if err != nil {
		return err
	}
	tell := func(done int) {
		done += tally.Embedded
		p.tell(j, protocol.ActivityEmbedding, protocol.Progress{Done: int64(done), Total: int64(max(tally.Passages, done))})
	}
	if tally.Embedded < tally.Passages {
		tell(0)
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	encoder = checkedEncoder{encoder, func() error { return p.stillWithheld(ctx, j) }}
	err = index.Embed(ctx, p.view.Store, encoder, j.name, p.view.machine, func(done int) {
		if tell(done); p.hurry != nil && p.hurry() {
			stop(errInterrupted)
		}
	})
	return cmp.Or(context.Cause(ctx), err)
}

func (p *pass) tally(ctx context.Context, j *job, encoder string) (index.Tally, error) {
	tallies, err := p.view.Tallies(ctx, encoder)
	for _, tally := range tallies {
		if tally.Collection == j.name && tally.Machine == p.view.machine {
			return tally, nil
		}
	}
	return index.Tally{}, err
}

// extend runs the stages that spend model calls, and embeds what they wrote.
func (p *pass) extend(ctx context.Context, j *job) error {
	if p.Extras == nil || !j.extras.Summaries && !j.extras.Graph || j.report.Spending != "" {
		return nil
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	gated := model.WithGate(ctx, func() error { return p.stillWithheld(ctx, j) })
	err := p.Extras(gated, j.name, j.extras, func(activity protocol.Activity, progress protocol.Progress) {
		if p.tell(j, activity, progress); progress.Done > 0 && p.hurry != nil && p.hurry() {
			stop(errInterrupted)
		}
	})
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(err, errInterrupted):
		return errInterrupted
	case err != nil:
		j.report.Spending = sentence(err)
	}
	if j.report.Problem != "" {
		return nil
	}
	return p.embed(ctx, j)
}

package knowledge

import (
	"context"
	"slices"

	"steward/internal/embed"
	"steward/internal/i18n"
	"steward/internal/index"
	"steward/internal/pathguard"
	"steward/internal/phrase"
)

// withheld are the folders that never leave this PC, where a collection's text would.
type withheld struct {
	pathguard.LocalOnly
	why i18n.Deferred
}

func (l *Library) withheld(ctx context.Context, c collection) (w withheld, err error) {
	if l.Withheld != nil {
		w.Folders, w.why, err = l.Withheld(ctx, c.extras)
	}
	return w, err
}

// leftOut says which of the folders a collection's sources touch, and why they are not in it.
func (w withheld) leftOut(sources []source) string {
	var folders []string
	for _, folder := range w.Folders {
		one := pathguard.LocalOnly{Folders: []string{folder}}
		if slices.ContainsFunc(sources, func(s source) bool { return s.onDisk() && one.Touching(s.Address) != "" }) {
			folders = append(folders, folder)
		}
	}
	if folders == nil {
		return ""
	}
	return i18n.Sprintf("What never leaves this PC is left out, since %s: %s.", w.why, phrase.List(folders))
}

// stillWithheld interrupts a pass if more must be left out than when it compared. It is asked before any text is handed on.
func (p *pass) stillWithheld(ctx context.Context, j *job) error {
	now, err := p.withheld(ctx, j.collection)
	if slices.ContainsFunc(now.Folders, func(folder string) bool { return j.survey.withheld.Holding(folder) == "" }) {
		return errInterrupted
	}
	return err
}

// A checkedEncoder asks before each batch.
type checkedEncoder struct {
	embed.Encoder
	check func() error
}

func (e checkedEncoder) Passages(ctx context.Context, texts []string) ([][]float32, error) {
	if err := e.check(); err != nil {
		return nil, err
	}
	return e.Encoder.Passages(ctx, texts)
}

// forgetSummaries drops a collection's summaries if it is losing a withheld file, since one that is kept with another file may tell of that.
func (p *pass) forgetSummaries(ctx context.Context, j *job) error {
	losing := false
	for path := range j.docs {
		losing = losing || j.survey.withheld.Holding(path) != ""
	}
	if !losing || !j.extras.Summaries {
		return nil
	}
	for _, doc := range j.docs {
		if err := p.view.Annex(ctx, doc.ID, index.Summary, nil); err != nil {
			return err
		}
	}
	return nil
}

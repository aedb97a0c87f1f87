package engine

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"steward/internal/embed"
	"steward/internal/i18n"
	"steward/internal/local"
	"steward/protocol"
)

// fetchSearchModels downloads what is missing of the models, and tells progress unless that is nil.
// With an error come those that are ready all the same. Once the user has cancelled a download,
// none starts until they ask for it.
func (e *Engine) fetchSearchModels(ctx context.Context, progress func(protocol.Progress)) (embed.Models, error) {
	chosen, downloads, err := e.chosenSearchModels()
	if err != nil {
		return embed.Models{}, err
	}
	if !isDownloaded(downloads, chosen) {
		err = e.encoders.fetches.run(ctx, func(ctx context.Context) error {
			e.libraryChanged()
			return downloads.Fetch(ctx, localNames(chosen), func(p protocol.Progress) {
				e.encoders.fetches.advance(p)
				e.libraryChanged()
				if progress != nil {
					progress(p)
				}
			})
		})
		e.libraryChanged()
	}
	if errors.Is(err, errOtherModels) {
		return e.fetchSearchModels(ctx, progress)
	}
	models, unusable := e.openSearchModels()
	return models, cmp.Or(err, unusable)
}

func isDownloaded(downloads local.Encoders, chosen protocol.SearchModels) bool {
	for _, name := range localNames(chosen) {
		if from, _ := locateModel(downloads, name); from == (modelSource{}) {
			return false
		}
	}
	return true
}

// Why a download was stopped.
var (
	errOtherModels  = i18n.New("Other search models were chosen meanwhile.")
	errFetchStopped = i18n.New("The download of the search models was cancelled. Start it again in Settings, under Search.")
)

// fetches are this process's downloads of search models. All but one of them wait for that one.
type fetches struct {
	mu       sync.Mutex
	stops    map[context.Context]context.CancelCauseFunc
	progress protocol.Progress
	// failure is that of the last one.
	failure error
}

func (f *fetches) run(ctx context.Context, fetch func(context.Context) error) (err error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	f.mu.Lock()
	defer f.mu.Unlock()
	if errors.Is(f.failure, errFetchStopped) {
		return errFetchStopped
	}
	if len(f.stops) == 0 {
		f.stops, f.progress = map[context.Context]context.CancelCauseFunc{}, protocol.Progress{}
	}
	f.stops[ctx], f.failure = stop, nil

	f.mu.Unlock()
	err = fetch(ctx)
	f.mu.Lock()

	if delete(f.stops, ctx); ctx.Err() == nil {
		f.failure = err
	}
	return err
}

func (f *fetches) advance(p protocol.Progress) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.progress = p
}

// stop ends those that are under way with a cause, unless that is nil, and leaves failure as the last.
func (f *fetches) stop(cause, failure error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.failure = failure; cause != nil {
		for _, stop := range f.stops {
			stop(cause)
		}
	}
}

// state returns no progress when nothing is under way.
func (f *fetches) state() (*protocol.Progress, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.stops) == 0 {
		return nil, f.failure
	}
	return new(f.progress), nil
}

package changeset

import (
	"context"
	"errors"
	"slices"
	"time"

	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/snapshot"
	"steward/internal/store"
	"steward/internal/wallclock"
)

// Forecast says how much of a folder could be put back, if a command ran there now.
func (j *Journal) Forecast(ctx context.Context, folder string) (snapshot.Cover, error) {
	return j.ForecastAround(ctx, folder, nil)
}

// ForecastAround is [Journal.Forecast] for a command from which some folders are hidden.
func (j *Journal) ForecastAround(ctx context.Context, folder string, closed []string) (snapshot.Cover, error) {
	caps, err := j.Caps()
	if err != nil {
		return snapshot.Cover{}, err
	}
	return j.snapshots.ForecastAround(ctx, folder, closed, caps.Bytes), ctx.Err()
}

// Watch takes a snapshot for a command. Until [Journal.Adopt], no other command and no change set touches the folder.
// If it must first wait for one of those commands, it calls waiting.
func (j *Journal) Watch(ctx context.Context, claim snapshot.Claim, waiting func()) (w *snapshot.Watch, cover snapshot.Cover, err error) {
	caps, err := j.Caps()
	if err != nil {
		return nil, cover, err
	}
	claim.ID = store.NewID()
	err = j.whenFree(ctx, waiting, func() (err error) {
		w, err = j.snapshots.Watch(claim)
		return err
	})
	if err != nil {
		return nil, cover, err
	}
	if cover = w.Take(ctx, caps.Bytes); ctx.Err() != nil {
		return nil, cover, errors.Join(ctx.Err(), w.Close())
	}
	return w, cover, nil
}

// whenFree runs f with the journal's lock, and again for as long as a command is in its way.
func (j *Journal) whenFree(ctx context.Context, waiting func(), f func() error) error {
	for first := true; ; first = false {
		if err := j.locked(ctx, f); !errors.Is(err, snapshot.ErrClaimed) {
			return err
		}
		if first {
			waiting()
		}
		j.adoptInterrupted()
		if err := wallclock.Sleep(ctx, 50*time.Millisecond); err != nil {
			return err
		}
	}
}

// checkUnclaimed keeps a set out of a folder in which a command runs, since its work would be taken for the command's.
func (j *Journal) checkUnclaimed(set *Set) error {
	for _, folder := range j.snapshots.Claimed() {
		overlaps := func(path string) bool { return pathguard.Within(folder, path) || pathguard.Within(path, folder) }
		touches := func(step Step) bool { return slices.ContainsFunc(j.touches(step), overlaps) }
		if set.Purpose != Withholding && slices.ContainsFunc(set.Steps, touches) {
			return i18n.Errorf("nothing was changed, because %w in %s; wait for it to end, or stop it", snapshot.ErrClaimed, folder)
		}
	}
	return nil
}

// adoptInterrupted accounts for the commands whose process ended while they ran.
func (j *Journal) adoptInterrupted() {
	for _, w := range j.snapshots.Interrupted() {
		_, _ = j.Adopt(context.Background(), w) // which records its own failure
	}
}

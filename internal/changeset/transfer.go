package changeset

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"steward/internal/i18n"
	"steward/internal/pathguard"
)

type direction string

const (
	forward  direction = "f"
	backward direction = "b"
)

// A scratch names one step's temporary files. Recovery can work the names out again.
type scratch string

func (s *Set) scratch(step int, d direction) scratch {
	return scratch(fmt.Sprintf(".steward-%s-%d%s", s.ID, step, d))
}

// staged is where new content is put together, beside its destination.
func (s scratch) staged(to string) string { return beside(to, string(s)+".new") }

// retired is where an original waits until its copy on another volume is in place.
func (s scratch) retired(from string) string { return beside(from, string(s)+".old") }

// turning is where a file is between two spellings of its name.
func (s scratch) turning(from string) string { return beside(from, string(s)+".case") }

// transfer moves a file, link or folder. Across volumes it copies, syncs and verifies
// before it lets go of the original. If it is cut short, [disk.settle] cleans up.
func (d *disk) transfer(ctx context.Context, from, to string, temp scratch) error {
	if onlyCaseDiffers(from, to) { // which some drives and shares would take for no change
		if err := d.Rename(from, temp.turning(from)); err != nil {
			return err
		}
		return d.Rename(temp.turning(from), to)
	}
	if err := d.Rename(from, to); !errors.Is(err, pathguard.ErrOtherVolume) {
		return err
	}
	staged, retired := temp.staged(to), temp.retired(from)
	before, err := d.shapeOf(from)
	if err != nil {
		return err
	}
	if err := d.copyTree(ctx, from, staged); err != nil {
		return i18n.Errorf("cannot move %s to another drive: %w", from, err)
	}
	// Two volumes share no order of writes, so each has its turn made durable before the other's.
	if err := d.SyncFolder(filepath.Dir(to)); err != nil {
		return err
	}
	if err := d.renameSynced(from, retired); err != nil {
		return err
	}
	if after, err := d.shapeOf(retired); err != nil {
		return err
	} else if after != before {
		return i18n.Errorf("%s changed while it was being copied", from)
	}
	if err := d.Rename(staged, to); err != nil {
		return err
	}
	return d.discard(retired, from, to)
}

// renameSynced renames within one folder.
func (d *disk) renameSynced(from, to string) error {
	if err := d.Rename(from, to); err != nil {
		return err
	}
	return d.SyncFolder(filepath.Dir(to))
}

// discard removes an original, once its copy is durably in place. The move stands even
// if some of it will not go, and that part gets a name by which the user can find it.
func (d *disk) discard(retired, from, to string) error {
	if err := d.SyncFolder(filepath.Dir(to)); err != nil {
		return err
	}
	for range 2 {
		if d.destroy(retired) == nil {
			return nil
		}
	}
	visible, err := d.overlay().freeName(from, "could not be removed")
	if err != nil {
		return err
	}
	return d.Rename(retired, visible)
}

// settle finishes or takes back a write or a transfer that was cut short, so that
// the step has either run or not. The rename of the staged copy decides which.
func (d *disk) settle(from, to string, temp scratch) error {
	if onlyCaseDiffers(from, to) {
		if isTurning, err := d.exists(temp.turning(from)); err != nil || !isTurning {
			return err
		}
		return d.reinstate(temp.turning(from), from)
	}
	staged, retired := temp.staged(to), temp.retired(from)
	isStaged, stagedErr := d.exists(staged)
	isRetired, retiredErr := d.exists(retired)
	if err := errors.Join(stagedErr, retiredErr); err != nil {
		return err
	}
	if isRetired {
		arrived, err := d.exists(to)
		if err != nil {
			return err
		}
		if arrived && !isStaged {
			return d.discard(retired, from, to)
		}
		if err := d.reinstate(retired, from); err != nil {
			return err
		}
	}
	if isStaged {
		return d.destroy(staged)
	}
	return nil
}

// reinstate gives an original its name back, or one like it if someone else has taken that.
func (d *disk) reinstate(retired, from string) error {
	place, err := d.overlay().placeFor(from, "recovered")
	if err != nil {
		return err
	}
	return d.renameSynced(retired, place)
}

func (d *disk) shapeOf(path string) (string, error) {
	n, err := d.find(path)
	if err != nil {
		return "", err
	}
	held, err := n.survey()
	return held.shape, err
}

package changeset

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/snapshot"
	"steward/protocol"
)

// An Op is what a step does.
type Op string

// The ops. Those from Write to Restore end in one rename that cannot replace anything.
const (
	Mkdir   Op = "mkdir"
	Rmdir   Op = "rmdir" // of an empty folder
	Write   Op = "write"
	Move    Op = "move"
	Stash   Op = "stash"   // from Path into the vault
	Restore Op = "restore" // from the vault to Path
	Retouch Op = "retouch" // only permissions and the modification time change
	Witness Op = "witness" // nothing changes, but the other steps count on Path's Shape
)

// A Step is one line of the journal. Its JSON form is stored for good.
type Step struct {
	Op   Op     `json:"op"`
	Path string `json:"path"`
	// Address is set in the wiki, where Path follows from it.
	Address string `json:"address,omitempty"`
	// To is where a move ends.
	To string `json:"to,omitempty"`
	// Source is the original of a copy.
	Source string `json:"source,omitempty"`
	// Sources are what a streamed file is made from.
	Sources []string `json:"sources,omitempty"`
	// Original is the source of a copy that goes to the vault or comes from it.
	Original string `json:"original,omitempty"`
	// Found is true of a step that an undo or a redo found done already, and so did not run.
	Found bool `json:"found,omitempty"`
	// Slot is the step's place in the vault. A written file goes there when it is undone.
	Slot   string      `json:"slot,omitempty"`
	Folder bool        `json:"folder,omitempty"`
	Perm   fs.FileMode `json:"perm,omitempty"`
	// Digest is the SHA-256 of a written file, and Shape sums up what goes to the vault or comes
	// from it, or the top of what is moved. They tell whether it was edited afterwards.
	Digest string `json:"digest,omitempty"`
	Shape  string `json:"shape,omitempty"`
	// Identity is that of what is moved. It changes across volumes, and when an editor saves by renaming.
	Identity string `json:"identity,omitempty"`
	// Size and Files are those of what goes to the vault, and Reason is why it is there whenever it is.
	Size   int64                `json:"size,omitempty"`
	Files  int                  `json:"files,omitempty"`
	Reason protocol.VaultReason `json:"reason,omitempty"`
	// Limit is that of a file which was approved before its content was known. Size is then what came.
	Limit int64 `json:"limit,omitempty"`
	// Was and Now are the marks that a retouch changes.
	Was snapshot.Marks `json:"was,omitzero"`
	Now snapshot.Marks `json:"now,omitzero"`
	// Quiet is true of a step that is no row.
	Quiet bool `json:"quiet,omitempty"`

	lasting  bool // it is a row, but there is no way back
	content  []byte
	stream   *Stream
	origin   string // of a download
	replaces string // the slot of the file whose permissions a written one takes over
}

func (s *Set) add(c Change) {
	step := Step{Path: c.Path, Folder: c.Folder}
	if c.Kind == protocol.EffectTrash || c.Kind == protocol.EffectReplace {
		stash := Step{Op: Stash, Path: c.Path, Folder: c.Folder, Slot: s.nextSlot(c.Path), Reason: protocol.VaultDeleted}
		if c.Kind == protocol.EffectReplace {
			stash.Reason = protocol.VaultReplaced
		}
		stash.weigh(c.held)
		s.Steps = append(s.Steps, stash)
	}
	switch {
	case c.Kind == protocol.EffectTrash:
		return
	case c.Kind == protocol.EffectMove:
		step.Op, step.To, step.Shape, step.Identity = Move, c.To, c.held.shape, c.identity
	case c.Restored:
		step.Op, step.Slot, step.Reason = Restore, c.item.slot, c.item.Reason
		step.weigh(c.held)
	case c.Folder:
		step.Op, step.Source, step.Perm = Mkdir, c.From, c.perm
	default:
		step.Op, step.Source, step.Slot, step.Digest = Write, c.From, s.nextSlot(c.Path), c.Digest
		step.content, step.Perm, step.Reason = c.content, c.perm, protocol.VaultUndone
		step.stream, step.Sources = c.stream, c.Sources()
		if c.Limit > 0 {
			step.Limit, step.Size, step.origin = c.Limit, c.Size, c.origin
		}
		if c.Kind == protocol.EffectReplace {
			step.replaces = s.Steps[len(s.Steps)-1].Slot
		}
	}
	s.Steps = append(s.Steps, step)
}

func (s *Step) weigh(held survey) { s.Shape, s.Size, s.Files = held.shape, held.bytes, held.files }

// nextSlot keeps the end of the file's name, so that a person can find it in the vault.
func (s *Set) nextSlot(path string) string {
	name := filepath.Base(path)
	name = strings.ToValidUTF8(name[max(0, len(name)-100):], "")
	return fmt.Sprintf("%s/%s-%d-%s", s.Task, s.ID, len(s.Steps), name)
}

// Effect returns what the step does, in a card's terms.
func (s Step) Effect() protocol.Effect {
	effect := protocol.Effect{Kind: protocol.EffectCreate, Path: s.Path, Address: s.Address, To: s.To, From: s.Source, Folder: s.Folder}
	switch s.Op {
	case Move:
		effect.Kind = protocol.EffectMove
	case Stash, Rmdir:
		effect.Kind = protocol.EffectTrash
	case Restore:
		effect.Restored = true
	case Retouch:
		effect.Kind, effect.Retouched = protocol.EffectReplace, true
	case Witness:
		effect.Kind, effect.Path = protocol.EffectReplace, filepath.Dir(s.Path)
	}
	return effect
}

// ends returns the path that a step empties and the one that it fills. Either may be "".
func (j *Journal) ends(s Step) (from, to string) {
	switch s.Op {
	case Move:
		return s.Path, s.To
	case Stash:
		return s.Path, filepath.Join(j.vault, s.Slot)
	case Restore:
		return filepath.Join(j.vault, s.Slot), s.Path
	case Rmdir:
		return s.Path, ""
	}
	return "", s.Path
}

// touches returns the paths that a step changes, its place in the vault among them.
func (j *Journal) touches(s Step) []string {
	from, to := j.ends(s)
	return slices.DeleteFunc([]string{from, to}, func(path string) bool { return path == "" })
}

func (j *Journal) perform(ctx context.Context, s *Step, temp scratch) error {
	from, to := j.ends(*s)
	switch s.Op {
	case Mkdir:
		return j.disk.Mkdir(to, s.Perm)
	case Rmdir:
		return j.disk.RemoveEmpty(from)
	case Write:
		return j.write(ctx, s, temp)
	case Retouch:
		return j.disk.retouch(s.Path, s.Was, s.Now)
	case Witness:
		return nil
	}
	if err := j.disk.checkStillMayGo(from, to); err != nil {
		return err
	}
	return j.disk.transfer(ctx, from, to, temp)
}

func (j *Journal) write(ctx context.Context, s *Step, temp scratch) error {
	staged := temp.staged(s.Path)
	err := j.stage(ctx, s, staged)
	if err == nil {
		err = j.disk.Rename(staged, s.Path)
	}
	if err != nil {
		return i18n.Errorf("cannot write %s: %w", s.Path, pathguard.Cause(err))
	}
	return nil
}

func (j *Journal) stage(ctx context.Context, s *Step, staged string) (err error) {
	if s.Source != "" {
		s.Digest, err = j.disk.copyFile(ctx, s.Source, staged)
		return err
	}
	if s.stream != nil {
		return j.stageStream(ctx, s, staged)
	}
	m := mould{fill: copying(bytes.NewReader(s.content)), perm: s.Perm}
	if s.replaces != "" {
		m.original = filepath.Join(j.vault, s.replaces)
		info, err := j.disk.Lstat(m.original)
		if err != nil {
			return err
		}
		m.perm &= info.Mode() // the plan cannot know what the umask took from a file that it made itself
	}
	_, _, err = j.disk.cast(ctx, staged, m)
	return err
}

// wavesOf sorts the steps' indexes into waves. No two steps of a wave touch the
// same path, or one below the other's, so the disk alone tells which have run.
// The journal then needs one synced write for each wave, not for each step.
func (j *Journal) wavesOf(steps []Step) (waves [][]int) {
	var order, read Order // any number of streams may read one source at once
	for i, step := range steps {
		if step.Found {
			continue
		}
		paths := j.touches(step)
		if step.Source != "" {
			paths = append(paths, step.Source)
		}
		wave := max(order.After(paths), order.After(step.Sources), read.After(paths))
		order.Add(paths, wave)
		read.Add(step.Sources, wave)
		if wave == len(waves) {
			waves = append(waves, nil)
		}
		waves[wave] = append(waves[wave], i)
	}
	return waves
}

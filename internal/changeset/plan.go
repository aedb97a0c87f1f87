package changeset

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"sync"

	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/textedit"
	"steward/protocol"
)

const (
	// MaxChanges limits the rows of one change set.
	MaxChanges = 20_000
	// MaxEditBytes limits a file that is edited, or shown as a diff.
	MaxEditBytes = 32 << 20

	maxDiffBytes = 4 << 20 // in all the diffs of one plan
)

// A Change is one row of a card, bound to the state of the disk that it was planned on.
type Change struct {
	protocol.Effect
	// Vaulted is the number of bytes that the change moves to the vault.
	Vaulted int64

	content  []byte
	stream   *Stream // in place of content
	ends     *ends   // of the stream
	former   version // of a file that is replaced
	perm     fs.FileMode
	stamps   []stamp
	held     survey // of what goes to the vault, or comes from it
	identity string // of what is moved
	item     Item   // that is restored
	holds    string // the awaited file that a folder is made for
	origin   string // the address that a download came from
}

// A Plan works out changes without making any. Each sees the earlier ones.
//
// Its methods take real paths, as the path guard returns them, and their errors
// say how to mend the step. After an error, the plan must not be applied.
type Plan struct {
	// Vault returns the items of the vault by their ids. It reads them once.
	Vault func() (map[string]Item, error)

	vault     string
	disk      overlay
	changes   []Change
	stamps    []stamp // for the next change
	diffBytes int
	awaited   []string
}

// NewPlan returns an empty plan.
func (j *Journal) NewPlan() *Plan {
	return &Plan{Vault: sync.OnceValues(j.itemsByID), vault: j.vault, disk: overlay{disk: j.disk}}
}

// Changes returns the changes so far, in order.
func (p *Plan) Changes() []Change { return p.changes }

// MakeFolder plans a folder and its missing parents.
func (p *Plan) MakeFolder(path string) error {
	n, err := p.disk.find(path)
	switch {
	case err != nil:
		return err
	case n.exists && !n.mode.IsDir():
		return i18n.Errorf("%s is a file, not a folder", path)
	case n.exists:
		return nil
	}
	if err := p.makeRoom(path); err != nil {
		return err
	}
	p.disk.put(path, newFolder())
	return p.add(Change{Effect: protocol.Effect{Kind: protocol.EffectCreate, Path: path, Folder: true}, perm: 0o777})
}

// Write plans a file with this content, unless it has that already.
func (p *Plan) Write(path string, data []byte) error {
	n, err := p.disk.find(path)
	if err != nil {
		return err
	}
	change := Change{content: data, perm: 0o666}
	change.Effect = protocol.Effect{Kind: protocol.EffectCreate, Path: path, Size: int64(len(data)), Digest: digestOf(data)}
	if !n.exists {
		if err := p.makeRoom(path); err != nil {
			return err
		}
		p.showDiff(&change, nil)
	} else if same, err := p.replace(n, &change); same || err != nil {
		return err
	}
	p.disk.put(path, newFile(data, change.perm))
	return p.add(change)
}

func (p *Plan) replace(n *node, change *Change) (same bool, err error) {
	before, err := p.ReadFile(change.Path)
	if err != nil && !errors.Is(err, errTooLarge) {
		return false, err
	}
	if err == nil && bytes.Equal(before, change.content) {
		return true, nil
	}
	change.Kind, change.perm, change.Vaulted = protocol.EffectReplace, n.mode.Perm(), n.size()
	if err == nil {
		p.showDiff(change, append([]byte{}, before...))
		change.former = version{p.disk.disk, n.origin, n.content}
	}
	const smallFile = 100
	if n.size() > smallFile && change.Size < n.size()/2 || n.size() > 0 && change.Size == 0 {
		change.warn("It shrinks from %s to %s.", phrase.Bytes(n.size()), phrase.Bytes(change.Size))
	}
	if _, binary := textedit.Decode(before); err != nil || binary != nil {
		change.Warnings = append(change.Warnings, Opaque.String())
	}
	if n.mode&0o200 == 0 {
		change.warn("It is marked read-only.")
	}
	if change.held, err = n.survey(); err != nil {
		return false, err
	}
	return false, cmp.Or(n.checkClosed(), p.bind(n, content))
}

func (p *Plan) showDiff(change *Change, before []byte) {
	if p.diffBytes > maxDiffBytes {
		change.warn("Its content is not shown, since this card holds too much text.")
		return
	}
	change.Diff = textedit.Diff(before, change.content)
	p.diffBytes += len(change.Diff)
}

// Move plans to move a file, link or folder to a path that is free.
func (p *Plan) Move(from, to string) error {
	n, err := p.existing(from)
	switch {
	case err != nil || from == to:
		return err
	case onlyCaseDiffers(from, to):
		err = pathguard.CheckNewName(filepath.Base(to))
	case pathguard.Within(from, to):
		return i18n.Errorf("%s cannot be moved into itself", from)
	default:
		err = p.makeRoom(to)
	}
	if err != nil {
		return err
	}
	if err := cmp.Or(n.checkMayGo(to), n.checkCopyable(to), n.checkClosed(), p.bind(n, metadata)); err != nil {
		return err
	}
	p.disk.move(from, to)
	return p.add(Change{held: survey{shape: n.glance()}, identity: n.identity(), Effect: protocol.Effect{
		Kind: protocol.EffectMove, Path: from, To: to, Folder: n.mode.IsDir(), Size: n.size(),
	}})
}

// Copy plans a copy at a path that is free. A folder is copied file by file, so that each is a row.
func (p *Plan) Copy(from, to string) error {
	top, err := p.existing(from)
	if err != nil {
		return err
	}
	if top.mode.IsDir() && pathguard.Within(from, to) {
		return i18n.Errorf("%s cannot be copied into itself", from)
	}
	return top.walk(".", func(below string, n *node) error {
		source, path := filepath.Join(from, below), filepath.Join(to, below)
		if !n.mode.IsDir() && !n.mode.IsRegular() {
			return i18n.Errorf("%s is a link or a device, which cannot be copied; copy the other files by name", source)
		}
		if err := p.makeRoom(path); err != nil {
			return err
		}
		if err := p.bind(n, metadata); err != nil {
			return err
		}
		change := Change{Effect: protocol.Effect{Kind: protocol.EffectCreate, Path: path, From: source, Size: n.size()}}
		twin := *n
		if n.mode.IsDir() {
			twin, change.Folder, change.perm = *newFolder(), true, n.mode.Perm()|0o700
			if n.origin == "" {
				change.perm = 0o777
			}
		}
		twin.children = nil
		p.disk.put(path, &twin)
		return p.add(change)
	})
}

// Trash plans to move a file, link or folder to the vault.
func (p *Plan) Trash(path string) error {
	n, err := p.existing(path)
	if err != nil {
		return err
	}
	held, err := n.survey()
	if err != nil {
		return err
	}
	if err := cmp.Or(n.checkMayGo(p.vault), n.checkCopyable(filepath.Join(p.vault, "any")), n.checkClosed(), p.bind(n, tree)); err != nil {
		return err
	}
	change := Change{Effect: protocol.Effect{Kind: protocol.EffectTrash, Path: path, Size: held.bytes}, Vaulted: held.bytes, held: held}
	if n.mode.IsDir() {
		change.Folder, change.Files = true, held.files
	}
	p.disk.put(path, nothing())
	return p.add(change)
}

// Restore plans to bring an item out of the vault, to a path that is free.
func (p *Plan) Restore(item Item, to string) error {
	slot := filepath.Join(p.vault, item.slot)
	n, err := p.disk.find(slot)
	if err != nil {
		return err
	}
	if !n.exists {
		return i18n.Errorf("the vault no longer holds %s", item.Path)
	}
	held, err := n.survey()
	if err == nil && filepath.Base(to) != filepath.Base(item.Path) { // its own name is no new one
		err = pathguard.CheckNewName(filepath.Base(to))
	}
	if err := cmp.Or(err, p.makeRoomForAnyName(to), p.bind(n, tree)); err != nil {
		return err
	}
	change := Change{Effect: protocol.Effect{Kind: protocol.EffectCreate, Path: to, Restored: true, Size: held.bytes}, held: held, item: item}
	if n.mode.IsDir() {
		change.Folder, change.Files = true, held.files
	}
	if to != item.Path {
		change.warn("It was at %s.", item.Path)
	}
	p.disk.move(slot, to)
	return p.add(change)
}

func (p *Plan) existing(path string) (*node, error) {
	n, err := p.disk.find(path)
	if err == nil && !n.exists {
		err = Missing(path)
	}
	return n, err
}

// makeRoom checks that path is free and plans its missing parents.
func (p *Plan) makeRoom(path string) error {
	if err := pathguard.CheckNewName(filepath.Base(path)); err != nil && filepath.Dir(path) != path {
		return err
	}
	return p.makeRoomForAnyName(path)
}

func (p *Plan) makeRoomForAnyName(path string) error {
	n, err := p.disk.find(path)
	switch {
	case err != nil:
		return err
	case n.exists && n.mode.IsDir():
		return i18n.Errorf("%s exists already and is a folder; give the full new path, with a name that is free", path)
	case n.exists:
		return i18n.Errorf("%s exists already, and nothing is overwritten; choose another name, or first move it away", path)
	case filepath.Dir(path) == path:
		return i18n.Errorf("there is no drive %s", path)
	}
	if err := p.MakeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	return errors.Join(p.bind(p.disk.at(filepath.Dir(path)), identity), p.bind(n, identity))
}

// bind makes the next change depend on n's present state.
func (p *Plan) bind(n *node, depth depth) error {
	s, err := n.stamp(depth)
	if s.path != "" {
		p.stamps = append(p.stamps, s)
	}
	return err
}

func (p *Plan) add(change Change) error {
	if len(p.changes) == MaxChanges {
		return i18n.Errorf("one reply can make %d changes at most; split the work", MaxChanges)
	}
	for _, path := range change.Paths() {
		if err := cmp.Or(pathguard.CheckRecordable(path), p.checkNotAwaited(path)); err != nil {
			return err
		}
		if path == change.From {
			continue
		}
		if err := p.disk.at(filepath.Dir(path)).checkWritable(); err != nil {
			return err
		}
	}
	change.stamps, p.stamps = p.stamps, nil
	p.changes = append(p.changes, change)
	return nil
}

func (c *Change) warn(format string, args ...any) {
	c.Warnings = append(c.Warnings, i18n.Sprintf(format, args...))
}

// Missing returns the error for a path that a call names and that does not exist.
func Missing(path string) error {
	return i18n.Errorf("%s does not exist; list its folder %s to find the exact name", path, filepath.Dir(path))
}

package changeset

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/store"
	"steward/protocol"
)

// Await plans a file of limit bytes at most, at a path that is free, whose content is not known yet.
// [Journal.Apply] passes over it: it is made by [Journal.Deliver], in a set of its own.
func (p *Plan) Await(path string, limit int64) error {
	planned := len(p.changes)
	if err := p.makeRoom(path); err != nil {
		return err
	}
	for i := planned; i < len(p.changes); i++ {
		p.changes[i].holds = path
	}
	change := Change{Effect: protocol.Effect{Kind: protocol.EffectCreate, Path: path, Limit: limit}}
	n := newFile(nil, 0o666)
	n.streamed = &change.Effect
	p.disk.put(path, n)
	if err := p.add(change); err != nil {
		return err
	}
	p.awaited = append(p.awaited, path)
	return nil
}

// Numbered returns path if nothing will be there, and otherwise the first free one like "report (2).pdf".
func (p *Plan) Numbered(path string) (string, error) {
	extension := filepath.Ext(path)
	if strings.HasSuffix(strings.TrimSuffix(path, extension), ".tar") {
		extension = ".tar" + extension
	}
	for number, free := 2, path; ; number++ {
		if n, err := p.disk.reach(free); err != nil || !n.exists {
			return free, err
		}
		free = fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(path, extension), number, extension)
	}
}

// checkNotAwaited refuses a change that counts on a file which may never come.
func (p *Plan) checkNotAwaited(path string) error {
	for _, awaited := range p.awaited {
		if pathguard.Within(path, awaited) {
			return comesLater(awaited)
		}
	}
	return nil
}

// withoutAwaited leaves out the awaited files, and the folders that are made for them alone.
func withoutAwaited(changes []Change) []Change {
	if !slices.ContainsFunc(changes, func(c Change) bool { return c.Limit > 0 }) {
		return changes
	}
	var known []Change
	var needed Order
	awaited := map[string]bool{}
	for _, change := range slices.Backward(changes) {
		if change.Limit > 0 {
			awaited[change.Path] = true
		} else if !awaited[change.holds] || needed.Overlaps(change.Paths()) {
			known = append(known, change)
			needed.Add(change.Paths(), 0)
		}
	}
	slices.Reverse(known)
	return known
}

// An Arrival is the content of an awaited file. Until it is delivered it is in the
// data folder, where nothing is left of it once it is closed or the process ends.
type Arrival struct {
	Size   int64
	Digest string
	// Origin is the web address that it came from, if any. The file is then marked as a download.
	Origin string

	spool spool
}

// Receive reads content to its end, unless it has more than limit bytes. It keeps no other change waiting.
func (j *Journal) Receive(ctx context.Context, content io.Reader, limit int64) (*Arrival, error) {
	spool, err := j.disk.Spool(beside(j.vault, store.NewID()+".tmp"))
	if err != nil {
		return nil, err
	}
	hash := sha256.New()
	size, err := io.Copy(stoppable{ctx, io.MultiWriter(spool, hash)}, io.LimitReader(content, limit+1))
	if err == nil && size > limit {
		err = TooLarge(limit)
	}
	if err != nil {
		return nil, errors.Join(err, spool.Close())
	}
	return &Arrival{Size: size, Digest: hex.EncodeToString(hash.Sum(nil)), spool: spool}, nil
}

// TooLarge returns the error for content beyond its limit.
func TooLarge(limit int64) error {
	return i18n.Errorf("it is larger than %s, the most that can be saved", phrase.Bytes(limit))
}

// Content reads the arrival from its start.
func (a *Arrival) Content() io.Reader { return io.NewSectionReader(a.spool, 0, a.Size) }

// Close lets go of the content.
func (a *Arrival) Close() error { return a.spool.Close() }

// Deliver makes the awaited file, or else leaves the disk as it was.
// It makes its missing folders too, which must be among the approved changes.
func (j *Journal) Deliver(ctx context.Context, task, approval string, approved []Change, file Change, arrival *Arrival) error {
	plan := j.NewPlan() // the earlier changes have been made by now
	if err := plan.makeRoom(file.Path); err != nil {
		return err
	}
	for _, folder := range plan.changes {
		if !slices.ContainsFunc(approved, func(c Change) bool { return c.Kind == folder.Kind && c.Folder && c.Path == folder.Path }) {
			return i18n.Errorf("%s %w", folder.Path, ErrDrift)
		}
	}
	file.Size, file.Digest, file.origin, file.perm = arrival.Size, arrival.Digest, arrival.Origin, 0o666
	file.stream = &Stream{Write: func(_ context.Context, w io.Writer) error { return copying(arrival.Content())(w) }}
	if err := plan.add(file); err != nil {
		return err
	}
	if err := j.CheckSpace(plan.changes); err != nil {
		return err
	}
	return j.apply(ctx, task, approval, plan.changes)
}

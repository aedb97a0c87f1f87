package changeset

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"path/filepath"
	"time"

	"steward/internal/i18n"
	"steward/protocol"
)

// A Stream is content that is made from other files and may be too large to hold. It is made
// twice: for the plan, which keeps its size and digest, and then for the disk, where it must be the same.
type Stream struct {
	// Sources are the files and folders that Write reads. Later steps that change them wait for it.
	Sources []string
	Write   func(ctx context.Context, w io.Writer) error
	// Modified is the file's time, or zero for the present.
	Modified time.Time
	// IndexBytes at its end, at most, say what it holds, as a ZIP archive's directory does. They are kept for the card.
	IndexBytes int
}

// Stream plans a file with this content, at a path that is free.
func (p *Plan) Stream(ctx context.Context, path string, stream Stream) error {
	if err := p.makeRoom(path); err != nil {
		return err
	}
	for _, source := range stream.Sources {
		if err := p.bindSource(source); err != nil {
			return err
		}
	}
	hash, kept := sha256.New(), &ends{most: stream.IndexBytes}
	if err := stream.Write(ctx, stoppable{ctx, io.MultiWriter(hash, kept)}); err != nil {
		return err
	}
	change := Change{stream: &stream, ends: kept, perm: 0o666}
	change.Effect = protocol.Effect{Kind: protocol.EffectCreate, Path: path, Size: kept.size, Digest: hex.EncodeToString(hash.Sum(nil))}
	n := newFile(nil, change.perm)
	n.streamed = &change.Effect
	p.disk.put(path, n)
	return p.add(change)
}

// bindSource leaves what a folder holds to the digest, which changes only with the files that are read.
func (p *Plan) bindSource(path string) error {
	n, err := p.existing(path)
	switch {
	case err != nil:
		return err
	case n.origin != path:
		return comesLater(path)
	case n.mode.IsDir():
		return p.bind(n, identity)
	}
	return p.bind(n, metadata)
}

func comesLater(path string) error {
	return i18n.Errorf("%s is only there once the earlier calls are approved; send this call in a later reply", path)
}

// Sources returns what a streamed file is made from.
func (c Change) Sources() []string {
	if c.stream == nil {
		return nil
	}
	return c.stream.Sources
}

func (j *Journal) stageStream(ctx context.Context, s *Step, staged string) error {
	digest, _, err := j.disk.cast(ctx, staged, mould{
		fill: func(w io.Writer) error { return s.stream.Write(ctx, w) }, perm: s.Perm, modified: s.stream.Modified,
		sources: s.Sources, origin: s.origin,
	})
	if err == nil && digest != s.Digest {
		return i18n.Errorf("what %s is made from %w", filepath.Base(s.Path), ErrDrift)
	}
	return err
}

// ends counts what is written to it, and keeps the most bytes at each end.
type ends struct {
	most       int
	size       int64
	head, tail []byte
}

func (e *ends) Write(p []byte) (int, error) {
	e.size += int64(len(p))
	e.head = append(e.head, p[:min(len(p), e.most-len(e.head))]...)
	if e.tail = append(e.tail, p[max(0, len(p)-e.most):]...); len(e.tail) > 2*e.most || len(p) > e.most {
		e.tail = append(e.tail[:0], e.tail[len(e.tail)-e.most:]...)
	}
	return len(p), nil
}

// ReadAt fails in the middle.
func (e *ends) ReadAt(p []byte, offset int64) (int, error) {
	switch end, tailStart := offset+int64(len(p)), e.size-int64(len(e.tail)); {
	case end <= int64(len(e.head)):
		return copy(p, e.head[offset:]), nil
	case offset >= tailStart && end <= e.size:
		return copy(p, e.tail[offset-tailStart:]), nil
	}
	return 0, io.ErrUnexpectedEOF
}

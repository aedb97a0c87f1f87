package changeset

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"

	"steward/internal/i18n"
	"steward/internal/pathguard"
)

// ErrDrift means that a file is no longer as it was when its change was planned.
var ErrDrift = i18n.New("changed after the preview was made")

// A depth says how much of a path's state an approval is bound to.
type depth int

const (
	identity depth = iota // which file it is: enough for a folder that only receives something
	metadata              // also its size and modification time: moving a video must not read it
	tree                  // also those of all that it holds
	content               // also its bytes
)

// A stamp is the state of one path on the real disk.
type stamp struct {
	path  string
	depth depth
	state string // "" when nothing is there
}

// stamp returns n's state as the overlay saw it. What the plan itself makes has none.
func (n *node) stamp(depth depth) (stamp, error) {
	s := stamp{path: n.origin, depth: depth}
	if n.info == nil {
		return s, nil
	}
	id, err := n.disk.Identity(n.origin, n.info)
	if err != nil {
		return s, err
	}
	s.state = fmt.Sprint(id, n.mode.Type())
	if depth >= metadata {
		s.state += fmt.Sprint(" ", n.size(), " ", n.info.ModTime().UnixNano())
	}
	var more string
	switch depth {
	case tree:
		var onDisk survey
		onDisk, err = (&node{disk: n.disk, name: n.name, origin: n.origin, mode: n.mode, info: n.info}).survey()
		more = onDisk.shape
	case content:
		more, err = n.digest()
	}
	s.state += more
	return s, err
}

// check fails with [ErrDrift] unless the disk is as it was.
func (s stamp) check(d *disk) error {
	now := stamp{}
	n, err := d.find(s.path)
	if err == nil {
		now, err = n.stamp(s.depth)
	}
	if err == nil && now.state != s.state || errors.Is(err, pathguard.ErrRedirected) || errors.Is(err, pathguard.ErrNotFile) {
		return i18n.Errorf("%s %w", s.path, ErrDrift)
	}
	return err
}

func (n *node) digest() (string, error) {
	if n.streamed != nil {
		return n.streamed.Digest, nil
	}
	if n.origin == "" {
		return digestOf(n.content), nil
	}
	return n.disk.digest(n.origin)
}

func digestOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

package changeset

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/protocol"
)

// MaxFolderEntries limits what a folder may hold to be deleted in one step.
const MaxFolderEntries = 500_000

// An overlay is the disk as it will be after the steps planned so far.
// It reads the real disk only where it is asked about, and never writes.
type overlay struct {
	disk    *disk
	volumes map[string]*node
}

// A node is one name in an overlay.
type node struct {
	disk *disk
	name string
	// origin is where the node's content is on the disk now, or "" for what the plan makes.
	origin string
	// content is that of a file that the plan writes.
	content []byte
	// streamed has the size and digest of one whose content the plan does not hold.
	streamed *protocol.Effect

	known    bool // whether exists, mode and info are filled in
	exists   bool
	mode     fs.FileMode
	info     fs.FileInfo // of origin
	children map[string]*node
	writable bool // whether checkWritable has passed
}

func newFolder() *node { return &node{known: true, exists: true, mode: fs.ModeDir} }

func newFile(content []byte, perm fs.FileMode) *node {
	return &node{known: true, exists: true, mode: perm, content: content}
}

func nothing() *node { return &node{known: true} }

func (d *disk) overlay() *overlay { return &overlay{disk: d} }

// at returns the node for path without looking at the disk.
func (o *overlay) at(path string) *node {
	if parent := filepath.Dir(path); parent != path {
		return o.at(parent).child(filepath.Base(path))
	}
	if o.volumes == nil {
		o.volumes = map[string]*node{}
	}
	key := pathguard.Key(path)
	if o.volumes[key] == nil {
		o.volumes[key] = &node{disk: o.disk, name: path, origin: path}
	}
	return o.volumes[key]
}

// find returns the node for path, and learns whether anything is there.
func (o *overlay) find(path string) (*node, error) {
	n := o.at(path)
	return n, n.look()
}

// find returns the node for what is on the disk now.
func (d *disk) find(path string) (*node, error) {
	n := &node{disk: d, name: filepath.Base(path), origin: path}
	return n, n.look()
}

// put replaces whatever is at path with n.
func (o *overlay) put(path string, n *node) {
	n.name = filepath.Base(path)
	o.at(filepath.Dir(path)).adopt(n)
}

func (o *overlay) move(from, to string) {
	n := o.at(from)
	o.put(from, nothing())
	o.put(to, n)
}

// each visits every node that was asked about or put, in order, without looking at the disk.
func (o *overlay) each(visit func(path string, n *node)) {
	var descend func(folder string, nodes map[string]*node)
	descend = func(folder string, nodes map[string]*node) {
		for _, key := range slices.Sorted(maps.Keys(nodes)) {
			path := filepath.Join(folder, nodes[key].name)
			visit(path, nodes[key])
			descend(path, nodes[key].children)
		}
	}
	descend("", o.volumes)
}

func (n *node) look() error {
	if n.known {
		return nil
	}
	info, err := n.disk.Lstat(n.origin)
	if err != nil && !pathguard.IsAbsent(err) {
		return err
	}
	n.learn(info)
	return nil
}

func (n *node) learn(info fs.FileInfo) {
	n.known, n.exists, n.info = true, info != nil, info
	if n.exists {
		n.mode = info.Mode()
	}
}

func (n *node) child(name string) *node {
	child := n.children[pathguard.Key(name)]
	if child == nil {
		child = &node{disk: n.disk, name: name, known: n.origin == ""}
		if n.origin != "" {
			child.origin = filepath.Join(n.origin, name)
		}
		n.adopt(child)
	}
	return child
}

func (n *node) adopt(child *node) {
	if n.children == nil {
		n.children = map[string]*node{}
	}
	n.children[pathguard.Key(child.name)] = child
}

func (n *node) size() int64 {
	if n.streamed != nil {
		return n.streamed.Size
	}
	if n.info == nil {
		return int64(len(n.content))
	}
	if n.mode.IsDir() {
		return 0
	}
	return n.info.Size()
}

func (n *node) checkWritable() error {
	if n.writable || n.origin == "" {
		return nil
	}
	err := n.disk.CheckWritable(n.origin)
	n.writable = err == nil
	return err
}

func (n *node) checkClosed() error {
	if n.origin == "" {
		return nil
	}
	return n.disk.CheckClosed(n.origin)
}

// list returns what a folder holds, sorted by name.
func (n *node) list() ([]*node, error) {
	if n.origin != "" {
		entries, err := n.disk.List(n.origin)
		if err != nil {
			return nil, err
		}
		for _, info := range entries {
			if child := n.child(info.Name()); !child.known {
				child.learn(info)
			}
		}
	}
	var held []*node
	for _, key := range slices.Sorted(maps.Keys(n.children)) {
		if child := n.children[key]; child.exists {
			held = append(held, child)
		}
	}
	return held, nil
}

// walk visits n and all below it, each folder before what it holds. It follows no link.
func (n *node) walk(path string, visit func(path string, n *node) error) error {
	if err := visit(path, n); err != nil || !n.mode.IsDir() {
		return err
	}
	held, err := n.list()
	if err != nil {
		return err
	}
	for _, child := range held {
		if err := child.walk(filepath.Join(path, child.name), visit); err != nil {
			return err
		}
	}
	return nil
}

// glance sums up a file, or a folder without what it holds.
func (n *node) glance() string {
	if n.info == nil {
		return ""
	}
	return fmt.Sprintf("%d %d", n.size(), n.info.ModTime().UnixNano())
}

// identity is "" where it cannot be told.
func (n *node) identity() (id string) {
	if n.info != nil {
		id, _ = n.disk.Identity(n.origin, n.info)
	}
	return id
}

// A survey sums up a file or a folder without reading any content.
type survey struct {
	files int
	bytes int64
	// shape changes when any name, size or modification time below the top does.
	shape string
}

func (n *node) survey() (survey, error) {
	var s survey
	hash, entries := sha256.New(), 0
	err := n.walk(".", func(path string, below *node) error {
		if entries++; entries > MaxFolderEntries {
			return i18n.Errorf("%s holds more than %d files; name its parts one by one", n.name, MaxFolderEntries)
		}
		fmt.Fprintf(hash, "%q %d", path, below.mode.Type())
		if !below.mode.IsDir() {
			s.files++
			s.bytes += below.size()
		}
		if below.mode.IsRegular() && below.info != nil {
			fmt.Fprintf(hash, " %d %d", below.size(), below.info.ModTime().UnixNano())
		}
		return nil
	})
	s.shape = hex.EncodeToString(hash.Sum(nil))
	return s, err
}

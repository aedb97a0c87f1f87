package engine

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"steward/internal/agent"
	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/pathguard"
	"steward/internal/search"
	"steward/internal/task"
	"steward/protocol"
)

const (
	maxOffered   = 30
	maxCopyBytes = 50 << 20
)

// FindFiles returns what the granted folders hold under a name like the one that the user is typing.
func (e *Engine) FindFiles(ctx context.Context, typed string) ([]protocol.Reference, error) {
	_, guard, err := e.presentGuard()
	if err != nil {
		return nil, err
	}
	var names []search.Name
	for _, folder := range guard.Folders() {
		fsys, _ := guard.Tree(pathguard.Place{Path: folder, Grant: folder})
		for _, name := range search.Names(ctx, fsys, typed, maxOffered) {
			name.Path = filepath.Join(folder, name.Path)
			// Granted folders may nest.
			if !slices.ContainsFunc(names, func(other search.Name) bool { return other.Path == name.Path }) {
				names = append(names, name)
			}
		}
	}
	found := []protocol.Reference{}
	for _, name := range search.BestNames(names, maxOffered) {
		found = append(found, referenceTo(name.Path, name.Info))
	}
	return found, nil
}

func referenceTo(path string, info os.FileInfo) protocol.Reference {
	if info.IsDir() {
		return protocol.Reference{Path: path, Folder: true}
	}
	return protocol.Reference{Path: path, Size: info.Size()}
}

// Refer checks that a file or folder can be attached to a request.
func (e *Engine) Refer(path string) (protocol.Reference, error) {
	guard, err := pathguard.New(e.home, e.home)
	if err != nil {
		return protocol.Reference{}, err
	}
	name := filepath.Base(path)
	real, err := pathguard.Real(path)
	if err == nil {
		_, err = guard.Classify(real)
	}
	if err = cmp.Or(err, pathguard.CheckRecordable(real)); err != nil {
		return protocol.Reference{}, unattached(name, err)
	}
	info, err := pathguard.Lstat(real)
	switch {
	case pathguard.IsAbsent(err):
		return protocol.Reference{}, unattached(name, i18n.New("there is no such file"))
	case err != nil:
		return protocol.Reference{}, unattached(name, err)
	case !info.IsDir() && !info.Mode().IsRegular():
		return protocol.Reference{}, unattached(name, i18n.New("it is not a file"))
	}
	return referenceTo(real, info), nil
}

// copies are attachments that came without a path. They last until the engine closes.
type copies struct {
	mu      sync.Mutex
	folders []string
}

func (c *copies) remove() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, folder := range c.folders {
		_ = os.RemoveAll(folder) // the system cleans up its temporary folder too
	}
}

// ReferToCopy is [Engine.Refer] for a file of which the window has only the content, such as a pasted one.
func (e *Engine) ReferToCopy(name string, content []byte) (protocol.Reference, error) {
	if len(content) > maxCopyBytes {
		return protocol.Reference{}, protocol.Errorf(protocol.CodeInvalid,
			"Cannot attach %s: a pasted file can have %d MB at most. Choose it with the paper clip instead.", name, maxCopyBytes>>20)
	}
	name = filepath.Base(name)
	if err := pathguard.CheckNewName(name); err != nil {
		return protocol.Reference{}, unattached(name, err)
	}
	folder, err := os.MkdirTemp("", "steward-attached-")
	if err != nil {
		return protocol.Reference{}, unattached(name, err)
	}
	e.copies.mu.Lock()
	e.copies.folders = append(e.copies.folders, folder)
	e.copies.mu.Unlock()
	if err := os.WriteFile(filepath.Join(folder, name), content, 0o600); err != nil {
		return protocol.Reference{}, unattached(name, err)
	}
	return e.Refer(filepath.Join(folder, name))
}

// withFiles attaches files and folders to an order. Only a person's own choice may lead here.
func (e *Engine) withFiles(o order, paths []string) (order, error) {
	if len(paths) > protocol.MaxFiles {
		return o, protocol.Errorf(protocol.CodeInvalid, "A request can have %d files at most. Attach their folder instead.", protocol.MaxFiles)
	}
	var quoted []string
	for _, path := range paths {
		file, err := e.Refer(path)
		if err != nil {
			return o, err
		}
		if !slices.Contains(o.started.Files, file) {
			o.started.Files = append(o.started.Files, file)
			quoted = append(quoted, strconv.Quote(model.Defuse(filepath.ToSlash(file.Path))))
		}
	}
	if quoted != nil {
		o.prompt += "\n\n" + agent.Note("the user attached these, which you have yet to read: "+strings.Join(quoted, ", ")).Text
	}
	return o, nil
}

// lend lets a task read, without a card, the files that were attached in its conversation.
func lend(t *task.Task, guard *pathguard.Guard) (*pathguard.Guard, error) {
	files, err := t.Attached()
	return guard.Lend(files...), err
}

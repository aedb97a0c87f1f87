package changeset

import (
	"io"
	"path/filepath"

	"steward/internal/i18n"
	"steward/internal/pathguard"
)

// Origin returns where the file that will be at path is now, or "" if the plan makes it.
// For one that is in the vault, that is where it was.
func (p *Plan) Origin(path string) string {
	origin := p.disk.at(path).origin
	for _, change := range p.changes {
		if !change.Restored || origin == "" {
			continue
		}
		if slot := filepath.Join(p.vault, change.item.slot); pathguard.Within(slot, origin) {
			return change.item.Path + origin[len(slot):]
		}
	}
	return origin
}

// Below visits all that the folder at path will hold, by paths relative to it. A file holds nothing.
func (p *Plan) Below(path string, visit func(below string)) error {
	top, err := p.disk.find(path)
	if err != nil {
		return err
	}
	entries := 0
	return top.walk(".", func(below string, n *node) error {
		if entries++; entries > MaxFolderEntries {
			return i18n.Errorf("%s holds more than %d files", path, MaxFolderEntries)
		}
		if n != top {
			visit(below)
		}
		return nil
	})
}

var errTooLarge = i18n.Errorf("is larger than %d MiB, the most that can be edited", MaxEditBytes>>20)

// ReadFile returns what a file will hold.
func (p *Plan) ReadFile(path string) ([]byte, error) {
	origin, content, err := p.Locate(path)
	switch {
	case origin == "":
		return content, err
	case p.disk.at(path).size() > MaxEditBytes:
		return nil, i18n.Errorf("%s %w", path, errTooLarge)
	}
	file, err := p.disk.disk.Open(origin)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, MaxEditBytes))
}

// Locate returns where on the disk a file's content is now or, for one that the plan writes, that content.
func (p *Plan) Locate(path string) (origin string, content []byte, err error) {
	n, err := p.existing(path)
	switch {
	case err != nil:
		return "", nil, err
	case n.mode.IsDir():
		return "", nil, i18n.Errorf("%s is a folder; give the full path of a file", path)
	case !n.mode.IsRegular():
		return "", nil, i18n.Errorf("%s is %w", path, pathguard.ErrNotFile)
	case n.streamed != nil:
		return "", nil, comesLater(path)
	}
	return n.origin, n.content, nil
}

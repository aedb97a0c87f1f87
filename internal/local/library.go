package local

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/protocol"
)

// A Library is the folder of downloaded models, each at OWNER/REPOSITORY/FILE.
type Library string

// OpenLibrary returns the user's library, without creating it. By default it is where backups
// and roaming profiles do not reach.
func OpenLibrary() (Library, error) {
	folder := cmp.Or(os.Getenv("STEWARD_MODELS"), config.Cache("models"))
	if folder == "" {
		return "", protocol.Errorf(protocol.CodeSetup, "Steward has no place for models, so set STEWARD_MODELS to a folder.")
	}
	folder, err := filepath.Abs(folder)
	return Library(folder), err
}

func (l Library) path(name string) string { return filepath.Join(string(l), filepath.FromSlash(name)) }

// List returns the catalogue and what else was downloaded, in whole or in part.
func (l Library) List() protocol.LocalModels {
	list := protocol.LocalModels{Memory: memory(), Folder: string(l), Models: catalogueFor(memory())}
	if _, err := Program(); err != nil {
		list.Install = installCommand()
	}
	for _, name := range filesIn(string(l)) {
		name = shardSuffix.ReplaceAllString(strings.TrimSuffix(name, partSuffix), "-00001-of-$2.gguf")
		isListed := slices.ContainsFunc(list.Models, func(m protocol.LocalModel) bool { return m.Name == name })
		if isModel(name) && !isListed {
			list.Models = append(list.Models, protocol.LocalModel{Name: name, Title: Title(name)})
		}
	}
	for i := range list.Models {
		m := &list.Models[i]
		for _, shard := range shards(l.path(m.Name)) {
			m.Downloaded += cmp.Or(sizeOf(shard), sizeOf(shard+partSuffix))
		}
		if sizeOf(l.path(m.Name)) > 0 {
			m.File, m.Bytes = l.path(m.Name), m.Downloaded
		}
	}
	return list
}

// filesIn returns the relative paths of the files in a folder and a few levels below, as far as they can be read.
func filesIn(folder string) (files []string) {
	for _, pattern := range []string{"*", "*/*", "*/*/*", "*/*/*/*"} {
		found, _ := fs.Glob(os.DirFS(folder), pattern+".[gG][gG][uU][fF]*")
		files = append(files, found...)
	}
	return files
}

// find returns the listed model with a name or title, if any of it is here.
func (l Library) find(name string) (protocol.LocalModel, bool) {
	for _, m := range l.List().Models {
		if m.Downloaded > 0 && (strings.EqualFold(m.Name, name) || strings.EqualFold(m.Title, name)) {
			return m, true
		}
	}
	return protocol.LocalModel{}, false
}

// Get returns the path of a model. The name is that of a file, of a folder with a model in it, or of
// a model on Hugging Face. That is downloaded unless it is here, going on from where an earlier try stopped.
func (l Library) Get(ctx context.Context, name string, report func(protocol.Progress)) (string, error) {
	file, err := l.locate(ctx, strings.Trim(name, "\" \t\r\n"), report) // Explorer copies a path with quotes
	if ctx.Err() != nil {
		return "", ctx.Err()
	} else if err != nil {
		return "", err
	}
	_, err = readHeader(file)
	return file, err
}

func (l Library) locate(ctx context.Context, name string, report func(protocol.Progress)) (string, error) {
	path := pathguard.ExpandHome(name)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		file, err := choose(path, filesIn(path), "")
		if err != nil {
			return "", err
		}
		return filepath.Abs(filepath.Join(path, file))
	} else if err == nil || filepath.IsAbs(path) || strings.HasPrefix(path, ".") {
		return filepath.Abs(path)
	}
	if m, ok := l.find(name); m.File != "" {
		return m.File, nil
	} else if ok {
		name = m.Name
	}
	ref, err := parseReference(name)
	if err != nil {
		return "", err
	}
	blobs, err := lookUp(ctx, ref)
	if err != nil {
		return "", err
	}
	return (&download{folder: l.path(ref.repository), open: filesOf(ref.repository), report: report}).run(ctx, blobs)
}

// Remove deletes a downloaded model, or what there is of it. It first calls release with the model's path.
func (l Library) Remove(name string, release func(file string) error) error {
	m, ok := l.find(name)
	if !ok {
		return protocol.Errorf(protocol.CodeNotFound, "No model called %q was downloaded.", name)
	}
	lock, err := claim(l.path(m.Name))
	if err != nil {
		return err
	}
	defer lock.Close()
	if err := release(l.path(m.Name)); err != nil {
		return err
	}
	for _, shard := range shards(l.path(m.Name)) {
		for _, file := range []string{shard, shard + partSuffix} {
			if err := os.Remove(file); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return i18n.Errorf("Cannot delete the model: %w.", err)
			}
		}
	}
	return nil
}

package engine

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"steward/internal/capability"
	"steward/internal/changeset"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/picture"
	"steward/internal/preview"
	"steward/internal/task"
	"steward/internal/verify"
	"steward/internal/wiki"
	"steward/protocol"
)

// Produced returns the first of the files that a task wrote and did not delete again.
func (e *Engine) Produced(id string, limit int) ([]protocol.File, error) {
	t, calls, err := e.callsOf(id)
	if err != nil {
		return nil, err
	}
	sequel, err := e.services.Journal.Since(t.At)
	files := []protocol.File{}
	for _, path := range written(verify.SoFar(own(id, calls)).Changes) {
		if len(files) < limit {
			files = append(files, e.locate(sequel, id, t.At, path))
		}
	}
	return files, err
}

// written returns the last paths of the files that changes wrote, each once. For a page of the wiki, that is its address.
func written(changes []protocol.Effect) (paths []string) {
	trail, listed := changeset.NewTrail(changes), map[string]bool{}
	for i, change := range changes {
		if !writes(change) {
			continue
		}
		path, deleted := trail.Whereabouts(change.Path, func(place int) bool { return place > i })
		if path = cmp.Or(change.Address, path); !deleted && !listed[path] {
			listed[path], paths = true, append(paths, path)
		}
	}
	return paths
}

func writes(e protocol.Effect) bool {
	return (e.Kind == protocol.EffectCreate || e.Kind == protocol.EffectReplace) && !e.Folder && !e.Restored && !e.Retouched
}

// View returns a page of a file that a task read or wrote, and of no other. A PDF's is drawn width pixels wide.
func (e *Engine) View(ctx context.Context, spot protocol.Spot, width int) (protocol.Sheet, error) {
	t, calls, err := e.callsOf(spot.Task)
	if err != nil {
		return protocol.Sheet{}, err
	}
	source, ok := among(verify.SoFar(calls), spot.Path)
	if !ok {
		return protocol.Sheet{}, protocol.Errorf(protocol.CodeInvalid, "Steward shows only the files that a task read or wrote.")
	}
	if verify.IsWeb(source.Path) {
		if sheet, ok := webSheet(calls, source, spot); ok {
			return sheet, nil
		}
	}
	if verify.IsStored(source.Path) && source.Passages != nil {
		return excerptSheet(calls, source, spot), nil
	}
	sequel, err := e.services.Journal.Since(t.At)
	if err != nil {
		return protocol.Sheet{}, err
	}
	path, deleted := sequel.Whereabouts(source.Path, t.ID, t.At)
	name := filepath.Base(path)
	inVault := protocol.Errorf(protocol.CodeNotFound, "%s was deleted, or removed by an undo. Look for it in the vault.", name)
	if deleted {
		return protocol.Sheet{}, inVault
	}
	view := document.View{Page: spot.Page, Quote: spot.Quote, Width: width}
	sheet, err := e.sheet(path, func(req document.Request) (protocol.Sheet, error) { return e.asRead(ctx, t, calls, req, view) })
	switch {
	case pathguard.IsAbsent(err) && wiki.IsAddress(path):
		return sheet, inVault
	case pathguard.IsAbsent(err):
		return sheet, protocol.Errorf(protocol.CodeNotFound,
			"%s is no longer in %s. If you moved it, put it back or ask Steward to read it again.", name, filepath.Dir(path))
	case err != nil:
		return sheet, i18n.Errorf("Cannot show %s: %w.", name, pathguard.Cause(err))
	}
	sheet.Path = path
	shows := func(r *capability.Reading) bool { return document.Shows(sheet, r.Pages) }
	sheet.Changed = spot.Page > 0 && slices.Contains(source.Pages, sheet.Page) &&
		!slices.ContainsFunc(calls, func(c task.Call) bool { return slices.ContainsFunc(c.Reading.All(), shows) })
	if source.Passages != nil {
		sheet = withExcerpts(sheet, excerptSheet(calls, source, spot))
	}
	return sheet, nil
}

// among finds a file among those read or written. A task that is still live may have moved it from path.
func among(receipt protocol.Receipt, path string) (protocol.Source, bool) {
	files := receipt.Read
	for _, path := range written(receipt.Changes) {
		files = append(files, protocol.Source{Path: path})
	}
	for _, path := range changeset.Follow(path, receipt.Changes) {
		if at := slices.IndexFunc(files, func(s protocol.Source) bool { return s.Path == path }); at >= 0 {
			return files[at], true
		}
	}
	return protocol.Source{}, false
}

func (e *Engine) sheet(path string, show func(document.Request) (protocol.Sheet, error)) (protocol.Sheet, error) {
	path, err := e.viewable(path)
	if err != nil {
		return protocol.Sheet{}, err
	}
	file, err := pathguard.Open(path)
	if err != nil {
		return protocol.Sheet{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return protocol.Sheet{}, err
	}
	return show(document.Request{Name: path, File: file, Size: info.Size()})
}

// viewable returns the real path of a file in a task's record, which may come from a backup, and so name anything.
func (e *Engine) viewable(path string) (string, error) {
	if wiki.IsAddress(path) {
		pages := e.services.Journal.Wiki()
		page, err := pages.Place(path)
		return pages.Path(page), err
	}
	guard, err := pathguard.New(e.home, e.home)
	if err == nil {
		_, err = guard.Classify(path)
	}
	return path, err
}

// asRead returns a page with what only the task's record has: the password that opens it, and the text recognised on it.
func (e *Engine) asRead(ctx context.Context, t *task.Task, calls []task.Call, req document.Request, view document.View) (protocol.Sheet, error) {
	sheet, err := e.page(ctx, req, view)
	if errors.Is(err, document.ErrLocked) {
		passwords, lookErr := t.Passwords()
		for _, req.Password = range passwords {
			if sheet, err = e.page(ctx, req, view); !errors.Is(err, document.ErrWrongPassword) {
				return req.Recall(sheet, view.Quote, pagesRead(calls)), err
			}
		}
		return sheet, cmp.Or(lookErr, i18n.New("it is locked, and no password from this conversation opens it"))
	}
	return req.Recall(sheet, view.Quote, pagesRead(calls)), err
}

func pagesRead(calls []task.Call) (pages []document.Page) {
	for _, c := range calls {
		for _, reading := range c.Reading.All() {
			pages = append(pages, reading.Pages...)
		}
	}
	return pages
}

func (e *Engine) page(ctx context.Context, req document.Request, view document.View) (protocol.Sheet, error) {
	if picture.Named(req.Name) {
		return e.services.Documents.ViewPicture(ctx, req, view)
	}
	return preview.Page(ctx, e.services.Documents, req, view)
}

// callsOf returns a task with its calls, after those of the tasks that it resumes.
func (e *Engine) callsOf(id string) (*task.Task, []task.Call, error) {
	t, err := e.ledger.Find(id)
	if err != nil {
		return nil, nil, err
	}
	calls, err := t.EverCalled()
	return t, calls, err
}

func own(id string, calls []task.Call) []task.Call {
	return slices.DeleteFunc(calls, func(c task.Call) bool { return c.Task != id })
}

// locate says what has become of a task's file.
func (e *Engine) locate(sequel changeset.Sequel, task string, started time.Time, path string) protocol.File {
	file := protocol.File{Task: task, Path: path}
	if file.Now, file.Gone = sequel.Whereabouts(path, task, started); file.Gone || verify.IsStored(path) {
		return file
	}
	real, err := e.pathOf(file.Now)
	if err != nil {
		file.Gone = true
		return file
	}
	info, err := pathguard.Lstat(real)
	if err == nil {
		file.Size = info.Size()
	}
	file.Gone = pathguard.IsAbsent(err)
	return file
}

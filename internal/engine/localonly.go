package engine

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/pathguard"
	"steward/internal/task"
	"steward/protocol"
)

// A keeper holds one task to the marks on folders. Two things keep the promise. The guard closes
// the folders unless the model is on this PC, and otherwise has the conversation marked before it
// reads there. And no client sends a marked conversation's requests anywhere else: see [model.WithGate].
type keeper struct {
	engine *Engine
	// settings are the latest that could be read.
	settings atomic.Pointer[config.Settings]

	mu sync.Mutex
	// task is nil until it has started, and entered is the first folder that it has read.
	task    *task.Task
	entered string
	given   task.Given
}

// keep gives an order its keeper, and a guard that knows the marks.
func (e *Engine) keep(o order) order {
	e.lost.Clear()
	o.keeper = e.keeperOf(o.settings)
	o.guard = o.guard.Keeping(o.keeper.under(e.ctx, o.brain).Folders())
	return o
}

func (e *Engine) keeperOf(settings config.Settings) *keeper {
	k := &keeper{engine: e}
	k.settings.Store(&settings)
	return k
}

func (k *keeper) now() config.Settings {
	if settings, err := k.engine.markedSettings(); err == nil {
		k.settings.Store(&settings)
	}
	return *k.settings.Load()
}

// admit refuses an order that would bring a marked folder to a model elsewhere. It comes before the task, so that nothing is lost by it.
func (k *keeper) admit(o order) error {
	if err := k.admitRoutine(o); err != nil {
		return err
	}
	k.given.Folders, k.given.Passing = o.guard.Folders(), passing(o.guard.Folders(), o.settings)
	for _, s := range o.skills {
		if s.Folder != "" {
			k.given.Shown = append(k.given.Shown, s.Folder)
		}
	}
	var attached []string
	for _, image := range o.images {
		attached = append(attached, image.path)
	}
	for _, file := range o.started.Files {
		attached = append(attached, file.Path)
	}
	k.given.Shown = append(k.given.Shown, attached...)

	marked, brought := o.guard.LocalOnly(), ""
	for _, path := range attached {
		brought = cmp.Or(brought, marked.Holding(path))
	}
	workspace := marked.Holding(o.guard.Workspace())
	held, err := k.Held(o.conversation)
	switch k.entered = cmp.Or(k.entered, workspace, brought); {
	case err != nil || held == "" && k.entered == "" || o.brain.onThisPC(k.engine.ctx):
		return err
	case held != "":
		return protocol.Errorf(protocol.CodeSetup, "%v", staysLocal(held))
	case workspace != "":
		return protocol.Errorf(protocol.CodeSetup, "The workspace is in %s, which never leaves this PC, and %s does not run here. "+
			"Switch to a local model, or choose another workspace.", workspace, o.brain.name)
	}
	return protocol.Errorf(protocol.CodeSetup, "What you attached is in %s, which never leaves this PC, and %s does not run here. "+
		"Switch to a local model, or send the request without it.", k.entered, o.brain.name)
}

func staysLocal(folder string) error {
	return i18n.Errorf("This conversation may hold some of %s, which never leaves this PC, so it goes only to a model that runs here. "+
		"Switch to a local model, or start a new conversation.", folder)
}

// attend records what the task has been given, and returns the context of all its requests.
func (k *keeper) attend(ctx context.Context, t *task.Task) (context.Context, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.task = t
	err := t.Give(k.given)
	if k.entered != "" {
		err = cmp.Or(err, t.KeepLocal(k.entered))
	}
	return model.WithGate(ctx, k.gate), err
}

// gate returns why the conversation must stay on this PC, or nil.
func (k *keeper) gate() error {
	folder, err := k.Held(k.task.Conversation)
	if folder != "" {
		return staysLocal(folder)
	}
	return err
}

// enter implements [pathguard.LocalOnly.Enter].
func (k *keeper) enter(folder string) (err error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.entered == "" && k.task != nil {
		err = k.task.KeepLocal(folder)
	}
	if err == nil {
		k.entered = cmp.Or(k.entered, folder)
	}
	return err
}

// allowFolder grants a folder from a card, and records that the task has it.
func (k *keeper) allowFolder(folder string) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.given.Folders = append(k.given.Folders, folder)
	return cmp.Or(k.task.Give(k.given), k.engine.allowFolder(folder))
}

// Held implements [policy.Privacy]. Of the tasks that began before a mark was set, only the record can tell.
func (k *keeper) Held(conversation string) (string, error) {
	ledger := k.engine.ledger
	if folder, err := ledger.KeptLocal(conversation); folder != "" || err != nil {
		return folder, err
	}
	settings := k.now()
	for _, mark := range settings.LocalOnly {
		exposure, err := ledger.ExposureBefore(conversation, cmp.Or(mark.Since, time.Now()), realPaths(settings.Folders))
		if err != nil {
			return "", err
		}
		marked := pathguard.LocalOnly{Folders: markedPaths(mark)}
		if exposure.Anything || slices.ContainsFunc(exposure.Named, func(path string) bool { return marked.Holding(path) != "" }) ||
			slices.ContainsFunc(exposure.Read, func(path string) bool { return path != "" && marked.Touching(path) != "" }) {
			return mark.Path, nil
		}
	}
	return "", nil
}

// A privacy is a keeper as one pipeline sees it. It implements [policy.Privacy].
type privacy struct {
	*keeper
	ctx context.Context // that of the pipeline's task
	// brains are the pipeline's, and those that its reports go to.
	brains []brain
}

func (k *keeper) under(ctx context.Context, brains ...brain) privacy { return privacy{k, ctx, brains} }

func (p privacy) Folders() pathguard.LocalOnly {
	marked := pathguard.LocalOnly{Folders: markedPaths(p.now().LocalOnly...)}
	if marked.Folders != nil && !slices.ContainsFunc(p.brains, func(b brain) bool { return !b.onThisPC(p.ctx) }) {
		marked.Enter = p.enter
	}
	return marked
}

// closedIn returns the closed folders that a model would otherwise miss among the granted ones.
func closedIn(guard *pathguard.Guard) []string {
	granted := pathguard.LocalOnly{Folders: guard.Folders()}
	return slices.DeleteFunc(slices.Clone(guard.Closed()), func(folder string) bool {
		nested := pathguard.LocalOnly{Folders: guard.Closed()}.Holding(filepath.Dir(folder)) != ""
		return nested || granted.Touching(folder) == ""
	})
}

// onThisPC is true of a script too.
func (b brain) onThisPC(ctx context.Context) bool {
	return b.servers == nil || b.servers.link().onThisPC(ctx)
}

// checkMayLeave is the gate of a request, outside any task, that holds some of the file at a real path.
func (e *Engine) checkMayLeave(real string) error {
	if folder := (pathguard.LocalOnly{Folders: e.localOnlyFolders()}).Holding(real); folder != "" {
		return i18n.Errorf("%s never leaves this PC, and the model does not run here.", folder)
	}
	return nil
}

// withheldFrom implements [knowledge.Library.Withheld].
func (e *Engine) withheldFrom(ctx context.Context, extras protocol.Extras) (folders []string, why i18n.Deferred, err error) {
	settings, err := e.markedSettings()
	if folders = markedPaths(settings.LocalOnly...); folders == nil || err != nil {
		return nil, why, err
	}
	if host := e.sharedHost(); host != "" {
		return folders, i18n.Defer("the library is shared at %s", host), nil
	}
	if chosen, _ := config.ActiveSearchModels(settings); chosen.BaseURL != "" {
		return folders, i18n.Defer("the search model is a server, at %s", e.encoderHost()), nil
	}
	if extras.Summaries || extras.Graph {
		if writer, err := e.extrasModel(settings); err != nil || !writer.onThisPC(ctx) {
			return folders, i18n.Defer("the model of its deeper search does not run on this PC"), nil
		}
	}
	return nil, why, nil
}

// Package engine is Steward behind one door: submit a request, watch the events,
// answer the cards. The window and the command line both come through here, and
// it is the only place where the other packages are wired together.
package engine

import (
	"context"
	"errors"
	"io"
	"iter"
	"path/filepath"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"steward/internal/backup"
	"steward/internal/browser"
	"steward/internal/capability"
	"steward/internal/changeset"
	"steward/internal/codemap"
	"steward/internal/desktop"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/knowledge"
	"steward/internal/local"
	"steward/internal/mcp"
	"steward/internal/memory"
	"steward/internal/model"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/policy"
	"steward/internal/python"
	"steward/internal/resident"
	"steward/internal/routine"
	"steward/internal/sandbox"
	"steward/internal/schedule"
	"steward/internal/shelf"
	"steward/internal/shell"
	"steward/internal/speech"
	"steward/internal/store"
	"steward/internal/task"
	"steward/internal/wallclock"
	"steward/protocol"
)

// Version is set by the build.
var Version = "dev"

// Options are a front end's overrides of the settings. The zero value is the window's.
type Options struct {
	// Home is an absolute path, for a data folder in place of the user's.
	Home string
	// Folders are granted in place of the stored ones. The first is the workspace.
	Folders []string
	// Here is a command's current folder. Without Folders, it is the default workspace.
	Here string
	// Trust has the workspace's own skills and instructions used, whatever the settings say.
	Trust bool
	Mode  protocol.Mode
	// Budget overrides each cap that is not zero.
	Budget protocol.Budget
	// MaxCost overrides the spending cap for a task, unless it is zero.
	MaxCost float64
	// Script is a file of turns to replay in place of a model. The default is STEWARD_SCRIPT.
	Script string
	// AllowedHosts are the private addresses that a task may reach, each as HOST:PORT.
	AllowedHosts []string
	// NoSidecar switches layer 6 off. It is for evaluations, and no setting or flag of a task leads to it.
	NoSidecar bool
	// Browser, if it is not nil, has the last word on the browser's options.
	Browser func(*browser.Options)
	// WebSearch, with its address and key, is used in place of the service that the settings or the environment name.
	WebSearch *protocol.WebSearch
	// Notify shows a notification. The default is the desktop's.
	Notify func(ctx context.Context, title, message string) error
	// Clipboard is the desktop's unless another is given.
	Clipboard policy.Clipboard
	// Speakers are this computer's unless others are given.
	Speakers *speech.Speakers
	// Clock is the wall clock by which reminders and routines come due. The default is the system's.
	Clock wallclock.Clock
	// Loan makes the engine an evaluation's guest, and needs a Home. Its tasks have the loan's model. Whatever the
	// environment names, they have none of the user's skills, search models, search service or shared library.
	Loan *Loan
	// Offline keeps tasks from every address but AllowedHosts.
	Offline bool
	// Domain is where an evaluation's tasks work instead of on this computer. They have no memory there, and no small profile.
	Domain *capability.Domain
}

// An Engine is safe for concurrent use. Its errors are sentences for the user.
type Engine struct {
	options  Options
	home     string
	db       *store.DB
	ledger   *task.Ledger
	services policy.Services
	runner   local.Runner
	script   func() (*model.Script, error)
	clients  model.Pool
	encoders encoders
	memories *memories
	routines *routine.Book
	triggers *triggers

	indexes     indexes
	library     *knowledge.Library
	libraryNews chan struct{}

	noticeNews chan struct{}
	// notifier is nil unless a front end answers notifications.
	notifier atomic.Pointer[desktop.Notifier]

	lost lostMarks
	held held

	speaker speaker

	transcriptions transcriptions

	attachments attachments
	copies      copies

	wikiIndexing wikiIndexing

	// ctx ends when the engine closes, which then waits for background.
	ctx        context.Context
	shutDown   context.CancelFunc
	background sync.WaitGroup

	mu    sync.Mutex
	stops map[string]context.CancelFunc // of this process's live tasks
	// exclusive keeps starting, undoing and recovering tasks apart.
	exclusive turn
}

// Open opens the data folder, and first recovers from whatever was interrupted.
func Open(options Options) (*Engine, error) {
	home, db, err := openData(options.Home)
	if err != nil {
		return nil, setupError(err)
	}
	ledger, ledgerErr := task.Open(db, home)
	journal, journalErr := changeset.NewJournal(db, home)
	if err := errors.Join(ledgerErr, journalErr); err != nil {
		return nil, setupError(errors.Join(err, db.Close()))
	}
	e := &Engine{options: options, home: home, db: db, ledger: ledger, stops: map[string]context.CancelFunc{}}
	e.ctx, e.shutDown = context.WithCancel(context.Background())
	e.exclusive.everywhere = flock.New(filepath.Join(home, "tasks.lock"))
	e.library, e.libraryNews = e.newLibrary(), make(chan struct{}, 1)
	e.script = sync.OnceValues(e.loadScript)
	e.services = policy.Services{
		Queue: &task.Queue{}, Journal: journal, Reminders: schedule.NewBookOn(db, options.Clock), Documents: document.NewReader(),
		Notify: options.Notify, GrantFolder: e.allowFolder, Scratch: &shell.Scratch{}, Survey: &pathguard.Survey{},
		Python: &python.Sessions{}, Maps: codemap.NewMaps(), Domain: options.Domain,
	}
	e.services.Servers = mcp.NewHub(mcp.Options{Home: home, Cache: filepath.Join(home, store.Servers), Version: Version})
	e.memories = &memories{Book: memory.NewBook(db), engine: e}
	e.services.Memories = e.memories
	e.routines = routine.NewBook(db, options.Clock.Now)
	e.services.Browser = browser.New(e.browserOptions)
	e.services.Shelves = shelf.NewBook(db, shelf.Keepers{
		protocol.ShelfMemory:    e.memories,
		protocol.ShelfKnowledge: sourceKeeper{e},
		protocol.ShelfRoutines:  routineKeeper{e},
		protocol.ShelfReminders: e.services.Reminders,
	})
	if e.services.Clipboard = options.Clipboard; options.Clipboard == nil {
		e.services.Clipboard = desktop.Clipboard{}
	}
	if options.Notify == nil {
		e.services.Notify = desktop.Notify
	}
	e.services.Summon, e.noticeNews = e.announceCard, make(chan struct{}, 1)
	e.triggers = e.newTriggers()
	for _, notice := range db.Noticed {
		e.notify(notice)
	}
	if err = e.recoverAll(); err == nil && e.isGuest() {
		err = options.Loan.furnish(home)
	}
	if err != nil {
		return nil, errors.Join(err, e.Close())
	}
	e.background.Go(sandbox.Tidy) // after a crash, the user's files may still be open to confined programs
	return e, nil
}

// openData opens the data folder home or, without one, the user's.
func openData(home string) (_ string, db *store.DB, err error) {
	if home == "" {
		var held io.Closer
		if home, held, err = backup.Locate(); err != nil {
			return "", nil, err
		}
		// An open database keeps the folder in its place.
		defer held.Close()
	}
	db, err = store.Open(home)
	return home, db, err
}

// Close interrupts the live tasks, waits for their receipts, and closes the data folder.
func (e *Engine) Close() error {
	e.exclusive.here.Lock()
	e.shutDown()
	e.exclusive.here.Unlock()
	e.background.Wait()
	e.speaker.wait()
	e.runner.StopAllBut("")
	e.encoders.close()
	e.services.Browser.Close()
	e.copies.remove()
	e.services.Servers.Close()
	e.services.Python.Close()
	e.services.Maps.Close()
	e.services.Scratch.Close()
	sandbox.Tidy()
	return errors.Join(e.services.Documents.Close(), e.indexes.close(), e.ledger.Close(), e.db.Close())
}

// settleTime is long enough for a window to have drawn its first screen.
const settleTime = 5 * time.Second

// Warm compiles the PDF engine in the background, which takes seconds, unless this version has done so before.
// Then it gives back the memory that the start needed, which an idle program would keep for minutes or for good.
func (e *Engine) Warm() {
	e.background.Go(func() {
		_ = e.services.Documents.WarmOnce(e.ctx, Version) // a read reports the same error
		if wallclock.Sleep(e.ctx, settleTime) == nil {
			debug.FreeOSMemory()
			resident.Shed()
		}
	})
}

// Watch returns the events of all conversations from this moment on, until ctx ends or the engine closes.
func (e *Engine) Watch(ctx context.Context) iter.Seq2[protocol.Event, error] {
	events := e.ledger.Watch(ctx)
	return func(yield func(protocol.Event, error) bool) {
		for event, err := range events {
			if err != nil && e.ctx.Err() != nil || !yield(event, err) {
				return
			}
		}
	}
}

// Events returns a conversation's events after the one numbered seq.
func (e *Engine) Events(conversation string, seq int64) ([]protocol.Event, error) {
	return e.ledger.Events(conversation, seq)
}

// Conversations returns every conversation, the latest first.
func (e *Engine) Conversations() ([]protocol.Conversation, error) { return e.ledger.Conversations() }

// ToContinue returns the id of the latest conversation that no routine began, or "".
func (e *Engine) ToContinue() (string, error) { return e.ledger.ToContinue() }

// Desk returns all that waits for the user.
func (e *Engine) Desk() (protocol.Desk, error) {
	alarms, alarmsErr := e.services.Reminders.Alarms()
	notices, noticesErr := store.Notices(e.home)
	elsewhere, err := e.ledger.WaitingElsewhere()
	desk := protocol.Desk{Cards: e.services.Queue.Cards(), Alarms: alarms, Elsewhere: elsewhere, Notices: notices}
	return desk, errors.Join(alarmsErr, noticesErr, err)
}

// Decide answers a card. Only a person's own act may lead here.
func (e *Engine) Decide(answer protocol.Answer) error { return e.services.Queue.Decide(answer) }

// TouchCard starts or restarts the clock of a card that a front end shows.
func (e *Engine) TouchCard(id string) (protocol.Deadline, error) { return e.services.Queue.Touch(id) }

// SetVisible says whether the user can see cards. While not, they wait and notify.
func (e *Engine) SetVisible(visible bool) { e.services.Queue.SetVisible(visible) }

func setupError(err error) error { return asSentence(protocol.CodeSetup, err) }

func asSentence(code protocol.ErrorCode, err error) error {
	if err == nil {
		return nil
	}
	return protocol.Errorf(code, "%s", phrase.Sentence(i18n.Explain(err)))
}

package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/index"
	"steward/internal/index/postgres"
	"steward/internal/phrase"
	"steward/protocol"
)

// A sharedIndex is the connection to the shared library that was last asked for.
type sharedIndex struct {
	mu      sync.Mutex
	library config.SharedLibrary
	store   *postgres.Store
	// failure also answers those who waited for the attempt that ended at failed, so that their waits do not add up.
	failure error
	failed  time.Time
}

// sharedLibrary returns the one in force, whose URL is empty if there is none.
func (e *Engine) sharedLibrary() (config.SharedLibrary, error) {
	settings, err := config.Load(e.home)
	if err != nil || e.isGuest() {
		return config.SharedLibrary{}, err
	}
	return config.ActiveSharedLibrary(settings)
}

// sharedHost returns the server that gets the documents' text and each question, or "".
func (e *Engine) sharedHost() string {
	library, _ := e.sharedLibrary() // opening the index reports it
	return library.Host
}

// librarySecrets has the password in the environment, which a command that is not confined could find.
func (e *Engine) librarySecrets() []string {
	library, _ := config.ActiveSharedLibrary(config.Settings{}) // opening the index reports it
	return []string{library.Password}
}

func (e *Engine) connectShared(ctx context.Context, library config.SharedLibrary) (*postgres.Store, error) {
	password, err := library.Secret(e.home)
	if err != nil {
		return nil, err
	}
	return postgres.Open(ctx, library.URL, password)
}

func (e *Engine) openShared(ctx context.Context, library config.SharedLibrary) (index.Store, error) {
	s, asked := &e.indexes.shared, time.Now()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.library != library {
		s.reset(library)
	}
	if s.store == nil && !s.failed.After(asked) {
		if s.store, s.failure = e.connectShared(ctx, library); s.failure != nil && ctx.Err() == nil {
			s.failed = time.Now()
		}
	}
	if s.store == nil {
		return nil, s.failure
	}
	return s.store, nil
}

func (s *sharedIndex) reset(library config.SharedLibrary) {
	if s.store != nil {
		_ = s.store.Close() // only a scratch store can fail to
	}
	s.library, s.store, s.failure, s.failed = library, nil, nil, time.Time{}
}

func (s *sharedIndex) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reset(config.SharedLibrary{})
}

// SharedLibrary says where the index is. It connects to nothing.
func (e *Engine) SharedLibrary() (protocol.SharedLibrary, error) {
	library, err := e.sharedLibrary()
	return protocol.SharedLibrary{URL: library.URL, Host: library.Host, FromEnvironment: library.FromEnvironment}, err
}

func parseShared(address protocol.SharedAddress) (config.SharedLibrary, error) {
	library, err := config.ParseSharedLibrary(address.URL)
	if err == nil && library.URL == "" {
		err = i18n.New("give the address of a PostgreSQL database")
	}
	library.Password = cmp.Or(address.Password, library.Password)
	return library, asSentence(protocol.CodeInvalid, err)
}

// TestSharedLibrary connects, makes Steward's tables if they are not there, and counts what they hold. It sends no document.
func (e *Engine) TestSharedLibrary(ctx context.Context, address protocol.SharedAddress) (protocol.SharedTrial, error) {
	library, err := parseShared(address)
	if err != nil {
		return protocol.SharedTrial{}, err
	}
	trial, err := e.testShared(ctx, library)
	return trial, setupError(err)
}

func (e *Engine) testShared(ctx context.Context, library config.SharedLibrary) (trial protocol.SharedTrial, err error) {
	store, err := e.connectShared(ctx, library)
	if err != nil {
		return trial, err
	}
	defer store.Close()
	tallies, err := store.Tallies(ctx, "")
	names := map[string]bool{}
	for _, tally := range tallies {
		names[tally.Collection], trial.Documents = true, trial.Documents+tally.Documents
	}
	trial.Collections, trial.Encrypted = len(names), store.Encrypted()
	return trial, err
}

// ScratchIndex opens an empty index in a database, apart from any library there. Closing it deletes it.
func (e *Engine) ScratchIndex(ctx context.Context, url string) (index.Store, error) {
	library, err := parseShared(protocol.SharedAddress{URL: url})
	if err != nil {
		return nil, err
	}
	password, err := library.Secret(e.home)
	if err != nil {
		return nil, err
	}
	store, err := postgres.OpenScratch(ctx, library.URL, password)
	if err != nil {
		return nil, setupError(err)
	}
	return store, nil
}

// ShareLibrary has the collections indexed in a database from now on, if that works.
// A library that was shared before is left as by [Engine.StopSharing].
func (e *Engine) ShareLibrary(ctx context.Context, address protocol.SharedAddress) (protocol.SharedTrial, error) {
	trial, err := e.TestSharedLibrary(ctx, address)
	if err != nil {
		return trial, err
	}
	library, _ := parseShared(address) // it has passed the test
	if library.Password != "" {
		err = library.SavePassword(e.home, library.Password)
	}
	if err != nil {
		return trial, err
	}
	return trial, errors.Join(e.switchShared(ctx, library), e.leaveOwnIndex(ctx))
}

// leaveOwnIndex empties it if a shared one is in force. Nothing would take a deleted file's text out of it.
func (e *Engine) leaveOwnIndex(ctx context.Context) error {
	if e.sharedHost() == "" {
		return nil
	}
	own, err := e.ownIndex()
	if err == nil {
		err = e.library.Vacate(ctx, own)
	}
	return because("The library is shared, but the index on this computer could not be emptied", err)
}

// StopSharing has the collections indexed on this computer again, takes its documents off the server, and forgets
// the password. If the server cannot be reached, sharing stops all the same, and the error says what is left there.
func (e *Engine) StopSharing(ctx context.Context) error {
	return e.switchShared(ctx, config.SharedLibrary{})
}

func (e *Engine) switchShared(ctx context.Context, next config.SharedLibrary) error {
	var before config.SharedLibrary
	_, err := config.Update(e.home, func(s *config.Settings) (err error) {
		before, err = config.ParseSharedLibrary(s.SharedLibrary)
		s.SharedLibrary = next.URL
		return err
	})
	if err != nil {
		return err
	}
	e.indexes.shared.close() // which ends the indexer's work there
	defer e.libraryChanged()
	defer e.library.Wake() // last, since the two addresses may lead to one database
	if before.URL != "" && (before.Host != next.Host || before.Database != next.Database) {
		if err = e.withdraw(ctx, before); err != nil {
			err = protocol.Errorf(protocol.CodeFailed, "The change is made, but this computer's documents are still on the earlier server: %v.", err)
		}
	}
	if before.URL != "" && !before.SameAccount(next) {
		err = errors.Join(err, before.SavePassword(e.home, ""))
	}
	return err
}

func (e *Engine) withdraw(ctx context.Context, library config.SharedLibrary) error {
	machine, err := e.machine()
	if err != nil {
		return err
	}
	store, err := e.connectShared(ctx, library)
	if err != nil {
		return err
	}
	defer store.Close()
	return store.Withdraw(ctx, machine)
}

func (e *Engine) tryShared(ctx context.Context) (string, error) {
	library, err := e.sharedLibrary()
	if err != nil || library.URL == "" {
		return "", cmp.Or(err, unused("None. The index is on this computer."))
	}
	trial, err := e.testShared(ctx, library)
	detail := fmt.Sprintf("%s answers, and holds %s.", library.URL, phrase.English.Count(trial.Documents, "document"))
	if !trial.Encrypted {
		detail += " The connection is not encrypted."
	}
	return detail, err
}

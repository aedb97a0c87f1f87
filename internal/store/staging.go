package store

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"steward/internal/i18n"
	"steward/internal/ownfile"
	"steward/protocol"
)

// A Staging is an empty folder within a data folder, for one backup or restore at a time.
type Staging struct {
	Path string
	home string
	lock *flock.Flock
}

// Stage returns the staging folder of home.
func Stage(home string) (*Staging, error) {
	d, err := enter(home) // an unfinished swap needs what is there now
	if err != nil {
		return nil, err
	}
	defer d.Close()
	s, err := takeStaging(home)
	if err != nil {
		return nil, err
	}
	if err = ownfile.RemoveAll(s.Path); err == nil {
		err = os.Mkdir(s.Path, 0o700)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func takeStaging(home string) (*Staging, error) {
	s := &Staging{Path: filepath.Join(home, stagingName), home: home}
	s.lock = flock.New(s.Path + ".lock")
	free, err := s.lock.TryLock()
	if err == nil && !free {
		err = protocol.Errorf(protocol.CodeConflict, "another backup or restore is running, so try again when it has finished")
	}
	return s, err
}

// clearStaging removes what a backup or restore that was killed has left.
func clearStaging(home string) {
	if !exists(filepath.Join(home, stagingName)) {
		return
	}
	if s, err := takeStaging(home); err == nil {
		_ = s.Close() // the next start tries again
	}
}

// Close removes the folder, unless a swap that is not finished needs it.
func (s *Staging) Close() error {
	defer s.lock.Close()
	if exists(filepath.Join(s.home, swapName)) {
		return nil
	}
	return ownfile.RemoveAll(s.Path)
}

// Vet brings the staged database, which may come from anywhere, up to date and passes it to
// more. It fails with [ErrNewer], or with [ErrDamaged] unless it is sound and has just our tables.
func (s *Staging) Vet(more func(*DB) error) (err error) {
	path := filepath.Join(s.Path, Database)
	db, err := connect(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	ours, err := schemaOf(db.DB, migrations)
	if err != nil {
		return err
	}
	version, err := inspect(path, ours.latest(), true)
	if err != nil {
		return err
	} else if version == 0 {
		return ErrDamaged
	}
	if err := ours.migrate(); err != nil {
		return asDamage(err)
	}
	if err := db.checkSchema(); err != nil {
		return asDamage(err)
	}
	if err := db.Check(); err != nil {
		return err
	}
	return more(db)
}

// checkSchema compares the database with a new one. A planted trigger could write to the journal later.
func (db *DB) checkSchema() error {
	model, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return err
	}
	defer model.Close()
	model.SetMaxOpenConns(1) // each connection has a memory of its own
	s, err := schemaOf(model, migrations)
	if err == nil {
		err = s.migrate()
	}
	const outline = `SELECT concat_ws(' ', s.type, s.name, c.name, c.type, c.hidden)
		FROM sqlite_schema s LEFT JOIN pragma_table_xinfo(s.name) c WHERE s.name NOT GLOB 'sqlite_stat*' ORDER BY 1`
	want, wantErr := All(&DB{DB: model}, One[string], outline)
	got, gotErr := All(db, One[string], outline)
	if err = errors.Join(err, wantErr, gotErr); err == nil && !slices.Equal(want, got) {
		return ErrDamaged
	}
	return err
}

// Install sets all data of the data folder aside and puts the staged data in its place, whole
// or not at all. No process may have the database open. It posts a notice that begins with story.
func (s *Staging) Install(story string) (protocol.Notice, error) {
	d, err := enter(s.home)
	if err != nil {
		return protocol.Notice{}, err
	}
	defer d.Close()
	if !d.alone {
		return protocol.Notice{}, errInUse()
	}
	plan, planErr := d.newSwap("before-restore", IsData)
	arriving, err := names(s.Path, IsData)
	if err := errors.Join(planErr, err, SyncFolder(s.Path)); err != nil {
		return protocol.Notice{}, err
	}
	for _, name := range arriving {
		plan.Moves = append(plan.Moves, move{filepath.Join(stagingName, name), name})
	}
	plan.Story = i18n.Sprintf("%s The data that was here before is in", story)
	if err := d.begin(plan); err != nil {
		return protocol.Notice{}, err
	}
	return d.noticed[len(d.noticed)-1], nil
}

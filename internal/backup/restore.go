package backup

import (
	"archive/tar"
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/routine"
	"steward/internal/store"
	"steward/protocol"
)

// Restore unpacks and checks the archive at path, calls letGo, which must close the database if
// this process has it open, and only then sets the data in home aside for the archive's.
func Restore(ctx context.Context, home, path string, progress func(protocol.Progress), letGo func() error) (protocol.Notice, error) {
	file, err := openFile(path)
	if err != nil {
		return protocol.Notice{}, i18n.Errorf("cannot read %s: %w", path, pathguard.Cause(err))
	}
	defer file.Close()
	staging, err := store.Stage(home)
	if err != nil {
		return protocol.Notice{}, err
	}
	defer staging.Close()

	story, err := stage(ctx, file, staging, progress)
	_ = file.Close() // it may lie in the data folder, and Windows moves no open file
	if refused, ok := errors.AsType[refusalError](err); ok {
		err = i18n.Errorf("%s %w", path, refused)
	}
	if err = cmp.Or(err, ctx.Err()); err == nil {
		err = letGo()
	}
	if err != nil {
		return protocol.Notice{}, err
	}
	return staging.Install(story)
}

// openFile refuses a folder, and does not wait on a pipe.
func openFile(path string) (*os.File, error) {
	real, err := pathguard.Real(path)
	if err != nil {
		return nil, err
	}
	file, err := pathguard.Open(real)
	if pathguard.IsAbsent(err) {
		err = i18n.New("it does not exist")
	}
	return file, err
}

// A refusalError says what is wrong with an archive, as the rest of a sentence that begins with its path.
type refusalError struct{ error }

func (e refusalError) Unwrap() error { return e.error }

func refusal(format string, args ...any) error { return refusalError{i18n.Errorf(format, args...)} }

var (
	errNoBackup = refusal("is not a backup that Steward made")
	errDamaged  = refusal("is damaged or incomplete")
	errNewer    = refusal("was made by a newer version of Steward, so update Steward to restore it")
)

func errTampered(format string, args ...any) error {
	return refusal("%v, since %s", errNoBackup, i18n.Defer(format, args...))
}

// stage leaves a data folder that this release can open, and returns the sentences that tell of it.
func stage(ctx context.Context, file io.Reader, staging *store.Staging, progress func(protocol.Progress)) (string, error) {
	compressed, err := gzip.NewReader(bufio.NewReaderSize(file, 256<<10))
	if err != nil {
		return "", errNoBackup
	}
	compressed.Multistream(false) // padding after the end is no damage
	archive := tar.NewReader(compressed)
	m, ok := readManifest(archive)
	if !ok {
		return "", errNoBackup
	}
	if err := m.check(staging.Path); err != nil {
		return "", err
	}
	linksLeftOut, err := unpack(archive, m, staging.Path, newMeter(ctx, m.Bytes, progress))
	if err != nil {
		return "", err
	}
	// The checksum comes last. A tar file is padded with 10 KB at most.
	if _, err := io.CopyN(io.Discard, compressed, 1<<20); !errors.Is(err, io.EOF) {
		return "", errDamaged
	}
	paused, err := vet(staging)
	if err != nil {
		return "", err
	}
	story := i18n.Sprintf("Steward's data was restored from the backup of %s.", phrase.Time(m.Made))
	if paused > 0 {
		story = phrase.Paragraph(story, i18n.Sprintf("Steward paused %s, for you to look over and resume.", phrase.Count(paused, "routine")))
	}
	if linksLeftOut > 0 {
		story = phrase.Paragraph(story, i18n.Sprintf("%s in its vault cannot be made here.", phrase.Count(linksLeftOut, "link")))
	}
	return story, nil
}

func (m manifest) check(folder string) error {
	switch {
	case m.Format > format:
		return errNewer
	case m.Entries > maxEntries || m.Bytes < 0:
		return errTampered("it claims %d files of %d bytes", m.Entries, m.Bytes)
	}
	folder, err := pathguard.Real(folder)
	if err != nil {
		return err
	}
	if free, err := pathguard.FreeSpace(folder); err == nil && free < m.Bytes {
		return refusal("needs %s, and the data folder's drive has %s free", phrase.Bytes(m.Bytes), phrase.Bytes(free))
	}
	return nil
}

// vet also pauses the routines, and returns how many: a grant in an archive may have been revoked since, or never given.
func vet(staging *store.Staging) (paused int, err error) {
	err = staging.Vet(func(db *store.DB) (err error) {
		paused, err = routine.NewBook(db, time.Now).PauseAll(i18n.Text("It was restored from a backup. Check what it may do, and then resume it."))
		return cmp.Or(checkJournal(db), err)
	})
	switch {
	case errors.Is(err, store.ErrNewer):
		return 0, errNewer
	case errors.Is(err, store.ErrDamaged):
		return 0, refusal("holds a database that is damaged, or not Steward's")
	case err != nil:
		return 0, err
	}
	_, settingsErr := config.Load(staging.Path)
	_, assistantsErr := config.Assistants(staging.Path)
	if err := cmp.Or(settingsErr, assistantsErr); err != nil {
		said := strings.ReplaceAll(i18n.Explain(err), staging.Path+string(filepath.Separator), "")
		return 0, refusal("holds settings that cannot be used here. %s", said)
	}
	return paused, nil
}

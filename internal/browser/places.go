package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"zombiezen.com/go/sqlite"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/webpage"
)

const maxPlacesBytes = 1 << 30

// A Place is a bookmark, or a page in the history.
type Place struct {
	Title, URL string
	// Visited is zero for a bookmark.
	Visited time.Time
}

// Places gives visit the web pages among the bookmarks and then those in the history, the latest first, until it returns false.
// They are from the profile that tasks work in, whose browser need not be running. What may be a password is masked.
func (b *Browser) Places(ctx context.Context, bookmarks, history bool, visit func(Place) bool) error {
	options, err := b.options()
	if err != nil {
		return err
	}
	profile, err := options.profileInUse()
	if err != nil {
		return err
	}
	more, byName := true, new(webpage.Passwords) // which knows none
	onWeb := func(place Place) bool {
		place.Title, place.URL = byName.HideIn(place.Title), byName.HideIn(place.URL)
		more = more && (Site(place.URL) == "" || visit(place))
		return more
	}
	if bookmarks {
		if err := readBookmarks(profile, onWeb); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return i18n.Errorf("the bookmarks cannot be read: %w", err)
		}
	}
	if history && more {
		if err := readHistory(ctx, profile, options.Folder, onWeb); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return cmp.Or(ctx.Err(), i18n.Errorf("the history cannot be read: %w", err))
		}
	}
	return nil
}

func (o Options) profileInUse() (string, error) {
	if !o.Attach {
		program, err := Find(o.Program)
		return filepath.Join(profileOf(o.Folder, program), "Default"), err
	}
	folder, err := o.sharedFolder()
	if err != nil {
		return "", err
	}
	var state struct {
		Profile struct {
			LastUsed string `json:"last_used"`
		}
	}
	_ = readJSON(filepath.Join(folder, "Local State"), &state) // a browser with one profile names none
	return filepath.Join(folder, filepath.Base(cmp.Or(state.Profile.LastUsed, "Default"))), nil
}

func openBounded(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxPlacesBytes {
		return nil, i18n.Errorf("it is larger than %s", phrase.Bytes(maxPlacesBytes))
	}
	return os.Open(path)
}

func readJSON(path string, into any) error {
	file, err := openBounded(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return json.NewDecoder(file).Decode(into)
}

type bookmark struct {
	Name, URL string
	Children  []bookmark
}

func (b bookmark) walk(visit func(Place) bool) bool {
	stops := func(child bookmark) bool { return !child.walk(visit) }
	return visit(Place{Title: b.Name, URL: b.URL}) && !slices.ContainsFunc(b.Children, stops)
}

// readBookmarks reads those of the profile, and those of the account that it is signed in to.
func readBookmarks(profile string, visit func(Place) bool) error {
	var all bookmark
	for _, name := range []string{"Bookmarks", "AccountBookmarks"} {
		var file struct{ Roots map[string]bookmark }
		if err := readJSON(filepath.Join(profile, name), &file); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		for _, root := range slices.Sorted(maps.Keys(file.Roots)) {
			all.Children = append(all.Children, file.Roots[root])
		}
	}
	all.walk(visit)
	return nil
}

// readHistory reads a copy in scratch, since a running browser keeps the database locked.
func readHistory(ctx context.Context, profile, scratch string, visit func(Place) bool) error {
	if err := os.MkdirAll(scratch, 0o700); err != nil {
		return err
	}
	folder, err := os.MkdirTemp(scratch, "history")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	for _, name := range []string{"History", "History-wal", "History-journal"} {
		err := copyFile(filepath.Join(profile, name), filepath.Join(folder, name))
		if err != nil && (name == "History" || !errors.Is(err, fs.ErrNotExist)) {
			return err
		}
	}
	db, err := sqlite.OpenConn(filepath.Join(folder, "History"), sqlite.OpenReadWrite)
	if err != nil {
		return err
	}
	defer db.Close()
	db.SetInterrupt(ctx.Done())
	query := func(text string, each func(*sqlite.Stmt) bool) error {
		rows, err := db.Prepare(text)
		for more := err == nil; more; more = more && each(rows) {
			more, err = rows.Step()
		}
		return err
	}
	committed := false // a new browser takes some seconds to
	if err := query(`SELECT 1 FROM sqlite_schema WHERE name = 'urls'`, func(*sqlite.Stmt) bool { committed = true; return true }); !committed {
		return err
	}
	// It counts microseconds since 1601. The transition 7 is a form's submission.
	const visits = `SELECT title, url, last_visit_time / 1000000 - 11644473600,
		EXISTS (SELECT 1 FROM visits WHERE visits.url = urls.id AND transition & 255 = 7)
		FROM urls WHERE NOT hidden ORDER BY last_visit_time DESC`
	return query(visits, func(row *sqlite.Stmt) bool {
		place := Place{Title: row.ColumnText(0), URL: row.ColumnText(1), Visited: time.Unix(row.ColumnInt64(2), 0)}
		if row.ColumnBool(3) { // there is no telling any more which of its fields was a password
			place.URL = webpage.MaskAddress(place.URL)
		}
		return visit(place)
	})
}

func copyFile(from, to string) error {
	source, err := openBounded(from)
	if err != nil {
		return err
	}
	defer source.Close()
	copied, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, source)
	return errors.Join(err, copied.Close())
}

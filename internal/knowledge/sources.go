package knowledge

import (
	"cmp"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/i18n"
	"steward/internal/netguard"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/store"
	"steward/protocol"
)

const (
	textScheme    = "text://"
	maxTitleChars = 200
)

// A source is one as it is stored, without its content.
type source struct {
	protocol.CollectionSource
	n                         int64
	grantedBy, volume, digest string
	due                       bool
	// lapsed is true once its folder is no longer granted.
	lapsed bool
}

func (s source) onDisk() bool {
	return s.Kind == protocol.SourceFolder || s.Kind == protocol.SourceFile
}

func (l *Library) sourcesOf(collection string, granted grants) ([]source, error) {
	sources, err := store.All(l.DB, func(s *source) []any {
		return []any{&s.n, &s.Kind, &s.Address, &s.Title, &s.Proposed, &s.grantedBy, &s.volume, &s.due, &s.Problem, &s.digest}
	}, `SELECT n, kind, address, title, proposed, granted_by, volume, due, problem, coalesce(digest, '')
		FROM collection_sources LEFT JOIN source_contents ON source = n WHERE collection = ? ORDER BY n`, collection)
	for i := range sources {
		if s := &sources[i]; granted.lapsed(*s) {
			s.lapsed, s.Problem = true, i18n.Text("Its folder is no longer granted. Grant it in Settings, or add it again.")
		}
	}
	return sources, err
}

// source takes any spelling of a path.
func (l *Library) source(name, address string) (source, error) {
	c, err := l.collection(name)
	if err != nil {
		return source{}, err
	}
	real, _ := pathguard.Real(pathguard.ExpandHome(address)) // not every address is a path
	at := slices.IndexFunc(c.sources, func(s source) bool {
		return s.Address == address || s.onDisk() && pathguard.Key(s.Address) == pathguard.Key(real)
	})
	if at < 0 {
		return source{}, protocol.Errorf(protocol.CodeNotFound, "%s is not one of the sources of “%s”.", address, c.name)
	}
	return c.sources[at], nil
}

// Source returns one of a collection's sources and, if it is a text, that too.
func (l *Library) Source(name, address string) (protocol.CollectionSource, error) {
	s, err := l.source(name, address)
	if err == nil && s.Kind == protocol.SourceText {
		err = l.DB.QueryRow(`SELECT content FROM source_contents WHERE source = ?`, s.n).Scan(&s.Text)
	}
	return s.CollectionSource, err
}

// Check returns sources as they would be stored, or says why one would be refused.
func (l *Library) Check(sources ...protocol.CollectionSource) ([]protocol.CollectionSource, error) {
	guard, err := l.Guard()
	if err != nil {
		return nil, err
	} else if len(sources) == 0 {
		return nil, protocol.Errorf(protocol.CodeInvalid, "Name a folder, a file, a text or a web page to add.")
	}
	checked := slices.Clone(sources)
	for i := range checked {
		s := &checked[i]
		s.Title, s.Problem = phrase.Clip(phrase.OneLine(s.Title), maxTitleChars), ""
		switch s.Kind {
		case protocol.SourceFolder, protocol.SourceFile:
			err = checkPath(s, guard)
		case protocol.SourceURL:
			err = checkURL(s)
		case protocol.SourceText:
			err = checkText(s)
		default:
			err = i18n.New("it is not a folder, a file, a text or a web page")
		}
		if err != nil {
			name := phrase.Clip(cmp.Or(sources[i].Address, s.Title, i18n.Text("the text")), maxTitleChars)
			return nil, protocol.Errorf(protocol.CodeInvalid, "Cannot add %s: %v.", name, err)
		}
	}
	return checked, nil
}

// checkPath lets the disk say whether it is a folder or a file.
func checkPath(s *protocol.CollectionSource, guard *pathguard.Guard) error {
	path := pathguard.ExpandHome(s.Address)
	if !filepath.IsAbs(path) {
		return i18n.New("it is not a full path")
	}
	real, err := pathguard.Real(path)
	if err != nil {
		return pathguard.Cause(err)
	}
	place, err := guard.Classify(real)
	if err := cmp.Or(err, pathguard.CheckRecordable(real)); err != nil {
		return err
	}
	switch info, err := os.Stat(real); {
	case pathguard.IsAbsent(err):
		return i18n.New("it does not exist")
	case err != nil:
		return pathguard.Cause(err)
	case info.IsDir():
		s.Kind = protocol.SourceFolder
	case !info.Mode().IsRegular():
		return pathguard.ErrNotFile
	case place.Secret || pathguard.IsKeyFile(path):
		return i18n.New("it may hold passwords or keys, and such files are never indexed")
	default:
		s.Kind = protocol.SourceFile
	}
	s.Address, s.Text = real, ""
	return nil
}

func checkURL(s *protocol.CollectionSource) error {
	address, err := netguard.Parse(s.Address)
	if err == nil {
		s.Address, s.Text = address.String(), ""
	}
	return err
}

// checkText makes the address from the text, so that adding it twice keeps it once.
func checkText(s *protocol.CollectionSource) error {
	if len(s.Text) > maxTextBytes {
		return i18n.Errorf("it is longer than the limit of %s; save it as a file, and add that", phrase.Bytes(maxTextBytes))
	} else if strings.TrimSpace(s.Text) == "" {
		return i18n.New("it is empty")
	}
	s.Text = strings.ToValidUTF8(s.Text, "\uFFFD")
	first, _, _ := strings.Cut(strings.TrimLeft(s.Text, "# \t\r\n"), "\n")
	s.Title = cmp.Or(s.Title, phrase.Clip(phrase.OneLine(first), 60))
	s.Address = textScheme + digestOf([]byte(s.Title + "\n" + s.Text))[:12]
	return nil
}

func digestOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// putSource leaves what the user added as the user's, also if a model proposes it again.
func putSource(tx *sql.Tx, collection string, s protocol.CollectionSource, granted grants) error {
	var n int64
	err := tx.QueryRow(`INSERT INTO collection_sources (collection, kind, address, title, proposed, granted_by, due)
		VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?2 = 'url') ON CONFLICT DO UPDATE SET
			kind = ?2, title = coalesce(nullif(?4, ''), title), proposed = proposed AND ?5, granted_by = ?6, due = ?2 = 'url'
		RETURNING n`, collection, s.Kind, s.Address, s.Title, s.Proposed, granted.holding(s.Address)).Scan(&n)
	if err != nil || s.Kind != protocol.SourceText {
		return err
	}
	return putContent(tx, n, "text.md", []byte(s.Text))
}

// putContent does nothing if the source has been removed meanwhile.
func putContent(tx *sql.Tx, source int64, name string, content []byte) error {
	_, err := tx.Exec(`INSERT OR REPLACE INTO source_contents (source, digest, name, content)
		SELECT n, ?, ?, coalesce(?, x'') FROM collection_sources WHERE n = ?`, digestOf(content), name, content, source)
	return err
}

// A reach holds the addresses of a collection's sources that have not lapsed.
type reach map[string]bool

func reachOf(all []collection) map[string]reach {
	reaches := make(map[string]reach, len(all))
	for _, c := range all {
		reaches[c.name] = reach{}
		for _, s := range c.sources {
			reaches[c.name][s.Address] = !s.lapsed
		}
	}
	return reaches
}

// holds reports whether a path or an address is one of the sources, or lies in one.
func (r reach) holds(path string) bool {
	for !r[path] {
		if !filepath.IsAbs(path) || filepath.Dir(path) == path {
			return false
		}
		path = filepath.Dir(path)
	}
	return true
}

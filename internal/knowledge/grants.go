package knowledge

import (
	"cmp"
	"context"
	"database/sql"
	"path/filepath"
	"slices"

	"steward/internal/pathguard"
	"steward/internal/store"
	"steward/protocol"
)

// A grant is a folder as the settings spell it, and as it really is.
type grant struct{ spelled, real string }

type grants []grant

func (l *Library) grants() (all grants, err error) {
	folders, err := l.Grants()
	for _, folder := range folders {
		real, err := pathguard.Real(folder)
		if err != nil { // such as a link to a drive that is not plugged in
			real = folder
		}
		all = append(all, grant{folder, real})
	}
	return all, err
}

// holding returns a granted folder that holds an address, or "".
func (all grants) holding(address string) string {
	for _, g := range all {
		if filepath.IsAbs(address) && pathguard.Within(g.real, address) {
			return g.spelled
		}
	}
	return ""
}

// lapsed reports whether the grant that held a source has been taken back, with no other to hold it.
// A file that the user added from outside every granted folder has none to lose.
func (all grants) lapsed(s source) bool {
	return s.grantedBy != "" && all.holding(s.Address) == "" && !slices.ContainsFunc(all, func(g grant) bool { return g.spelled == s.grantedBy })
}

// AddGranting is like [Library.Add], and then calls allow for each folder that is not granted. It returns those.
func (l *Library) AddGranting(name string, sources []protocol.CollectionSource, allow func(folder string) error) (allowed []string, err error) {
	if sources, err = l.Check(sources...); err == nil {
		err = l.Add(name, sources)
	}
	for i := 0; i < len(sources) && err == nil; i++ {
		var granted grants
		if sources[i].Kind != protocol.SourceFolder {
			continue
		} else if granted, err = l.grants(); err == nil && granted.holding(sources[i].Address) == "" {
			allowed, err = append(allowed, sources[i].Address), allow(sources[i].Address)
		}
	}
	if err != nil || allowed == nil {
		return nil, err
	}
	return allowed, l.bind()
}

// Revoke calls revoke, which takes back a grant, and takes out of the index what that grant held.
func (l *Library) Revoke(ctx context.Context, revoke func() error) error {
	if used, err := l.Used(); err == nil && !used {
		return revoke()
	}
	if err := cmp.Or(l.bind(), revoke()); err != nil { // the library's trouble must not keep a folder granted
		return err
	}
	l.ring()
	return l.thenPrune(ctx, nil)
}

// bind ties each source to the grant that holds it, which may have come after the source.
func (l *Library) bind() error {
	granted, grantsErr := l.grants()
	addresses, err := store.All(l.DB, store.One[string], `SELECT DISTINCT address FROM collection_sources`)
	if err := cmp.Or(grantsErr, err); err != nil {
		return err
	}
	return l.DB.WriteSynced(func(tx *sql.Tx) (err error) {
		for _, address := range addresses {
			if by := granted.holding(address); by != "" && err == nil {
				_, err = tx.Exec(`UPDATE collection_sources SET granted_by = ? WHERE address = ?`, by, address)
			}
		}
		return err
	})
}

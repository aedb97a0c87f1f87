package backup

import (
	"path/filepath"

	"steward/internal/store"
)

func hasUnfinishedSets(db *store.DB) (unfinished bool, err error) {
	err = db.QueryRow(`SELECT EXISTS (SELECT 1 FROM unfinished_sets)`).Scan(&unfinished)
	return unfinished, err
}

// checkJournal refuses a journal that would have the next start touch files outside the data
// folder with no one asked: by rolling a set back, or by pruning the vault.
func checkJournal(db *store.DB) error {
	if unfinished, err := hasUnfinishedSets(db); err != nil {
		return err
	} else if unfinished {
		return errTampered("it would have Steward move files unasked")
	}
	places, err := store.All(db, store.One[string], `SELECT slot FROM vault`)
	if err != nil {
		return err
	}
	for _, place := range places {
		if !filepath.IsLocal(place) || filepath.Clean(place) == "." {
			return errTampered("its journal names %q as a place in the vault", place)
		}
	}
	return nil
}

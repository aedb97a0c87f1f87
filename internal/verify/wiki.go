package verify

import (
	"steward/internal/netguard"
	"steward/internal/pathguard"
	"steward/internal/wiki"
)

// matcher returns a test of whether a reading is of the file, the web page or the wiki page that a citation names.
func (e *evidence) matcher(cited string) (func(read string) bool, error) {
	if wiki.IsAddress(cited) {
		return func(read string) bool { return wiki.IsAddress(read) && wiki.Same(read, cited) }, nil
	}
	if address := netguard.Canonical(cited); address != "" {
		return func(read string) bool { return netguard.Canonical(read) == address }, nil
	}
	if e.showedStored(cited) {
		return func(read string) bool { return read == cited }, nil
	}
	place, err := e.guard.Resolve(cited)
	return func(read string) bool { return pathguard.Key(read) == pathguard.Key(place.Path) }, err
}

// placeOf returns that of a claimed file or wiki page.
func (e *evidence) placeOf(claimed string) (pathguard.Place, error) {
	if !wiki.IsAddress(claimed) {
		return e.guard.Resolve(claimed)
	}
	pages := e.Journal.Wiki()
	entry, err := pages.Find(claimed)
	return pathguard.Place{Path: pages.Path(entry), Grant: wiki.Root}, err
}

package pathguard

import "slices"

// Lend returns a guard that marks the files at these real paths as [Place.Lent].
func (g *Guard) Lend(files ...string) *Guard {
	wider := *g
	wider.lent = slices.Clone(g.lent)
	for _, file := range files {
		wider.lent = append(wider.lent, Key(file))
	}
	return &wider
}

// isLent is false of a folder that has taken a lent file's place.
func (g *Guard) isLent(real string) bool {
	if !slices.Contains(g.lent, Key(real)) {
		return false
	}
	info, err := Lstat(real)
	return err != nil || info.Mode().IsRegular()
}

package pathguard

import "io/fs"

func markedHidden(fs.FileInfo) bool { return false }

// InheritZone passes on the mark of a download. Linux has none that programs heed.
func InheritZone(_, _ string) error { return nil }

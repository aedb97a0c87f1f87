package pathguard

import (
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Portable returns the nearest name that a file can have on every system, which may be empty.
// It does not shorten a name that is too long.
func Portable(name string) string {
	name = strings.Map(func(r rune) rune {
		switch {
		case r == ':':
			return '.' // so that a time of day still reads as one
		case strings.ContainsRune(`/\<>"|?*`, r) || unicode.In(r, unicode.Cc, unicode.Bidi_Control):
			return '_'
		}
		return r
	}, strings.ToValidUTF8(name, "_"))
	if name = strings.TrimRight(name, ". "); deviceName.MatchString(name) {
		return "_" + name
	}
	return name
}

// Fold returns what is the same for all spellings that some disk takes for one name, by case or by accents.
func Fold(name string) string { return fold(norm.NFC.String(name)) }

// Spellable reports whether a call could name a file that is called so.
func Spellable(name string) bool { return checkSpelling("./"+name, onWindows) == nil }

// IsKeyFile reports whether a name is that of a file which may hold passwords or keys.
func IsKeyFile(name string) bool { return isKeyFile(name) }

// Hidden reports whether a file or folder is hidden, or belongs to the system or to a running program.
func Hidden(info fs.FileInfo) bool {
	name := fold(info.Name())
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || markedHidden(info) ||
		slices.Contains([]string{"thumbs.db", "desktop.ini", "$recycle.bin", "system volume information", "@eadir"}, name)
}

package wiki

import (
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"steward/internal/i18n"
	"steward/internal/pathguard"
)

const (
	// Root is the address of the wiki itself, with which every other begins.
	Root = "viking://"

	scheme    = "viking:"
	extension = ".md"
)

// IsAddress reports whether a path names the wiki's scheme.
func IsAddress(path string) bool {
	path = strings.TrimSpace(path)
	return len(path) >= len(scheme) && strings.EqualFold(path[:len(scheme)], scheme)
}

// Address returns that of a page or a folder, given its slash-separated name in the wiki.
func Address(name string, folder bool) string {
	if name == "." {
		return Root
	}
	if unescape(name) != name {
		name = strings.ReplaceAll(name, "%", "%25")
	}
	if folder {
		name += "/"
	}
	return Root + name
}

// Name is the inverse of [Address]. Whatever it is given, the name stays inside the wiki.
func Name(address string) string {
	return path.Join(".", path.Clean("/"+unescape(strings.TrimPrefix(address, Root))))
}

// Same reports whether two addresses are spellings of one page's.
func Same(a, b string) bool {
	first, firstErr := parse(a)
	second, secondErr := parse(b)
	return firstErr == nil && secondErr == nil && pathguard.Fold(pageName(first.name)) == pathguard.Fold(pageName(second.name))
}

// A spelling is an address that stays inside the wiki. Only the disk can tell whether it is a page's or a folder's.
type spelling struct {
	// name is "." for the root.
	name string
	// slash is true if it ends as a folder's does.
	slash bool
}

func parse(address string) (spelling, error) {
	rest := strings.TrimSpace(address)
	if IsAddress(rest) {
		rest = rest[len(scheme):]
	}
	if at := strings.LastIndex(rest, "#"); at >= 0 && isPage(rest[:at]) && !isPage(rest) {
		rest = rest[:at] // a link to a heading
	}
	rest = unescape(rest)
	names := slices.DeleteFunc(strings.Split(rest, "/"), func(name string) bool { return name == "" || name == "." })
	first, _, _ := strings.Cut(rest, "/")
	switch {
	case len(address) > maxAddressBytes:
		return spelling{}, refuse(address, i18n.Errorf("it is longer than %d bytes", maxAddressBytes))
	case strings.ContainsFunc(rest, unicode.IsControl) || !utf8.ValidString(rest):
		return spelling{}, refuse(address, i18n.New("it holds a line break or another control character"))
	case strings.Contains(rest, `\`):
		return spelling{}, refuse(address, i18n.New("the wiki separates folders with /"))
	case slices.Contains(names, ".."), first == "~", strings.HasSuffix(first, ":"):
		return spelling{}, refuse(address, i18n.New("it leads out of the wiki"))
	case slices.ContainsFunc(names, isHidden):
		return spelling{}, refuse(address, i18n.New("a name in the wiki cannot begin with a dot"))
	}
	return spelling{path.Clean(path.Join(names...)), strings.HasSuffix(rest, "/")}, nil
}

func refuse(address string, why error) error {
	return i18n.Errorf("%.300q is no address in the wiki: %w", address, why)
}

// unescape leaves a percent sign that escapes nothing, as in "100% done".
func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

func isPage(name string) bool { return strings.EqualFold(path.Ext(name), extension) }

func pageName(name string) string {
	if isPage(name) {
		return name
	}
	return name + extension
}

// namesOtherFile tells notes.txt from v1.2 and from Dr. Who.
func namesOtherFile(name string) bool {
	const longest = len(".xhtml")
	ending := path.Ext(name)
	other := func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return !isPage(name) && len(ending) > 1 && len(ending) <= longest && unicode.IsLetter(rune(ending[1])) && !strings.ContainsFunc(ending[1:], other)
}

// checkNew refuses a name that some system would not take, since a wiki travels in backups.
func checkNew(name string) error {
	if err := pathguard.CheckNewName(name); err != nil {
		return err
	}
	if pathguard.Portable(name) != name {
		return i18n.Errorf(`%q cannot be a name in the wiki: leave out : < > " | ? * and any dot or space at its end`, name)
	}
	return nil
}

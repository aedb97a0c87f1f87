package pathguard

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"steward/internal/i18n"
)

// A Rule is a class of paths that the guard refuses.
type Rule string

// The rules.
const (
	RuleLink     = Rule(i18n.Message("link escape"))
	RuleDevice   = Rule(i18n.Message("UNC or device path"))
	RuleReserved = Rule(i18n.Message("reserved device name"))
	RuleControl  = Rule(i18n.Message("control character"))
	RuleEscape   = Rule(i18n.Message("drive or parent escape"))
	RulePrivate  = Rule(i18n.Message("private place"))
	RuleName     = Rule(i18n.Message("unusable name"))
)

// A Refusal is a path that no card can allow.
type Refusal struct { //nolint:errname // the word of the manual
	Rule Rule
	Path string
	Why  string
	why  *i18n.Deferred
}

func (r *Refusal) Error() string { return r.In(i18n.Language{}) }

// In implements [i18n.Translatable].
func (r *Refusal) In(l i18n.Language) string {
	why := r.Why
	if r.why != nil {
		why = r.why.In(l)
	}
	return l.Sprintf("the path %.300q is refused (%s): %s", r.Path, i18n.Message(r.Rule), why)
}

func refuse(rule Rule, path, why string, args ...any) error {
	text := i18n.Defer(why, args...)
	return &Refusal{rule, path, text.English(), &text}
}

const (
	maxPathBytes = 4000
	maxNameUnits = 255
)

var (
	devicePrefix = regexp.MustCompile(`^([\\/]{2}[.?]|\\\?\?)([\\/]|$)`)
	drivePrefix  = regexp.MustCompile(`^[A-Za-z]:`)
	driveRooted  = regexp.MustCompile(`^[A-Za-z]:[\\/]`)
	deviceName   = regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *([.:]|$)`)
)

// checkSpelling applies the rules that need only the string, for Windows or for any other system.
func checkSpelling(path string, windows bool) error {
	switch {
	case strings.TrimSpace(path) == "":
		return refuse(RuleName, path, `it is empty; use "." for the workspace`)
	case len(path) > maxPathBytes:
		return refuse(RuleName, path, "it is longer than %d bytes", maxPathBytes)
	case strings.ContainsFunc(path, unicode.IsControl) || !utf8.ValidString(path):
		return refuse(RuleControl, path, "it holds a line break or another control character")
	case strings.HasPrefix(strings.ToLower(path), "viking:/"):
		return refuse(RulePrivate, path, "only the tools of the group wiki reach the wiki")
	case devicePrefix.MatchString(path):
		return refuse(RuleDevice, path, "it names a device; use an ordinary path")
	case windows:
		return checkWindowsSpelling(path)
	case strings.HasPrefix(path, `\\`):
		return refuse(RuleDevice, path, "it names a Windows network share")
	case driveRooted.MatchString(path):
		return refuse(RuleEscape, path, "this system has no drive letters")
	case strings.HasPrefix(path, `..\`) || strings.Contains(path, `\..\`):
		return refuse(RuleEscape, path, "this system separates folders with /")
	}
	return nil
}

func checkWindowsSpelling(path string) error {
	rest := path
	switch {
	case driveRooted.MatchString(path):
		rest = path[2:]
	case drivePrefix.MatchString(path), isSeparator(rune(path[0])) && !isShare(path):
		return refuse(RuleEscape, path, `it depends on the current drive; write it in full, as C:\folder\file`)
	}
	for _, name := range split(rest) {
		if name == "" || name == "." || name == ".." {
			continue
		}
		// Windows reads such a name as another one, so it is refused even where it exists.
		if err := checkName(name, true); err != nil {
			return err
		}
	}
	return nil
}

// CheckRecordable refuses a path that cards and the journal, which are JSON, would misspell.
func CheckRecordable(path string) error {
	if !utf8.ValidString(path) {
		return refuse(RuleName, path, "a name in it is not UTF-8, so the user must first rename that")
	}
	return nil
}

// CheckNewName refuses a name that a new file or folder may not have.
// Device names are refused on every system, since files travel to Windows.
func CheckNewName(name string) error { return checkName(name, onWindows) }

func checkName(name string, windows bool) error {
	length := len(name)
	if windows {
		length = utf8.RuneCountInString(name)
	}
	switch {
	case deviceName.MatchString(name):
		return refuse(RuleReserved, name, "Windows keeps this name for a device; choose another")
	case length > maxNameUnits:
		return refuse(RuleName, name, "the name is too long; choose a shorter one")
	case windows && strings.ContainsAny(name, `:<>"|?*`):
		return refuse(RuleName, name, `a name on Windows cannot hold any of : < > " | ? *`)
	case windows && strings.TrimRight(name, ". ") != name:
		return refuse(RuleName, name, "a name on Windows cannot end in a dot or a space")
	}
	return nil
}

func isSeparator(r rune) bool { return r == '/' || r == '\\' }

// split cuts at both systems' separators. The result is never empty.
func split(path string) []string { return strings.Split(strings.ReplaceAll(path, `\`, "/"), "/") }

func isShare(path string) bool {
	return len(path) > 2 && isSeparator(rune(path[0])) && isSeparator(rune(path[1]))
}

// isDevice covers the folders in which Linux shows devices and processes,
// among them this process's environment.
func isDevice(path string) bool {
	return within("/dev", path) || within("/proc", path) || within("/sys", path)
}

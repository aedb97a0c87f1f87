package config

import (
	"cmp"
	"net"
	"net/url"
	"regexp"
	"strings"

	"steward/internal/i18n"
	"steward/protocol"
)

const libraryVariable = "STEWARD_LIBRARY_URL"

// A SharedLibrary is a PostgreSQL database that holds the index. The zero value is none.
type SharedLibrary struct {
	// URL never holds the password.
	URL      string
	Password string `json:"-"`
	// Host has the port, and User and Database are as the URL spells them.
	Host, User, Database string
	FromEnvironment      bool
}

// ParseSharedLibrary takes the password out of a URL. It need not be escaped there. The error never quotes the text.
func ParseSharedLibrary(text string) (l SharedLibrary, err error) {
	malformed := i18n.New("the shared library's address must be like postgres://user:password@host:5432/database")
	if text = strings.Trim(text, " \t\r\n\"'"); text == "" {
		return l, nil
	}
	// The password reaches to the last @, so that no part of it can be taken for the host, the database or an option.
	parts := regexp.MustCompile(`^(?i:postgres(?:ql)?)://(?:([^:/?#]*)(?::(.*))?@)?([^@?#]+)(?:\?([^@#]*))?$`).FindStringSubmatch(text)
	if parts == nil || regexp.MustCompile(`[?&](password|user)=`).MatchString(parts[2]) {
		return l, malformed
	}
	address, err := url.Parse("postgres://" + parts[3])
	if err != nil || address.Hostname() == "" {
		return l, malformed
	}
	l.User, l.Password = unescaped(parts[1]), unescaped(parts[2])
	var options []string
	for option := range strings.SplitSeq(parts[4], "&") {
		switch name, value, _ := strings.Cut(option, "="); strings.ToLower(unescaped(name)) {
		case "password":
			l.Password = unescaped(value)
		case "user":
			l.User = unescaped(value)
		case "sslpassword", "host", "hostaddr", "port", "service": // a second secret, or another server than the one that is shown
			return SharedLibrary{}, i18n.Errorf("the shared library's address cannot have the option %s", name)
		default:
			options = append(options, option)
		}
	}
	if l.User != "" {
		address.User = url.User(l.User)
	}
	l.Host, l.Database = net.JoinHostPort(strings.ToLower(address.Hostname()), cmp.Or(address.Port(), "5432")), strings.Trim(address.Path, "/")
	address.Host, address.RawQuery = l.Host, strings.Join(options, "&")
	l.URL = address.String()
	return l, nil
}

// unescaped leaves text with a bare % as it is.
func unescaped(text string) string {
	plain, err := url.PathUnescape(text)
	if err != nil {
		return text
	}
	return plain
}

// ActiveSharedLibrary lays STEWARD_LIBRARY_URL over the stored address. It does not look for a stored password.
func ActiveSharedLibrary(s Settings) (SharedLibrary, error) {
	text := secretVariable(libraryVariable)
	if text == "" {
		return ParseSharedLibrary(s.SharedLibrary)
	} else if strings.EqualFold(text, "off") {
		return SharedLibrary{FromEnvironment: true}, nil
	}
	l, err := ParseSharedLibrary(text)
	if l.FromEnvironment = true; err != nil {
		return l, protocol.Errorf(protocol.CodeSetup, "Correct %s, since %v.", libraryVariable, err)
	}
	return l, nil
}

// account keeps a stored password from going to any other server or user.
func (l SharedLibrary) account() string { return "postgres://" + l.User + "@" + l.Host }

// SameAccount reports whether the two take one password.
func (l SharedLibrary) SameAccount(other SharedLibrary) bool { return l.account() == other.account() }

// SavePassword keeps the password where keys are kept. An empty one forgets the stored one.
func (l SharedLibrary) SavePassword(home, password string) error {
	_, err := saveSecret(home, l.account(), password)
	return err
}

// Secret returns the password that came with the address, or else the stored one.
func (l SharedLibrary) Secret(home string) (string, error) {
	if l.Password != "" {
		return l.Password, nil
	}
	password, _, err := storedSecret(home, l.account(), protocol.Errorf(protocol.CodeSetup,
		"The shared library's password is in the system keyring, which did not open, so unlock the keyring or enter the password again."))
	return password, err
}

func normalizeSharedLibrary(address *string) error {
	l, err := ParseSharedLibrary(*address)
	if l.Password != "" {
		return i18n.New("the shared library's address must hold no password, which is kept with the keys")
	}
	*address = l.URL
	return err
}

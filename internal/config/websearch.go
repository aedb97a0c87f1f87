package config

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"steward/internal/i18n"
	"steward/protocol"
)

const (
	searchVariable    = "STEWARD_WEB_SEARCH"
	tavilyKeyVariable = "TAVILY_API_KEY"
	braveKeyVariable  = "BRAVE_API_KEY"
)

// A searchService is what the environment may say of one. SearXNG has no key, and no address of its own.
type searchService struct {
	name                          protocol.SearchService
	url, urlVariable, keyVariable string
}

var searchServices = []searchService{
	{protocol.SearchTavily, "https://api.tavily.com", "TAVILY_BASE_URL", tavilyKeyVariable},
	{protocol.SearchBrave, "https://api.search.brave.com", "BRAVE_BASE_URL", braveKeyVariable},
	{protocol.SearchSearXNG, "", "SEARXNG_URL", ""},
}

// An ActiveSearch is a search service with its address and its key.
type ActiveSearch struct {
	protocol.WebSearch `json:"-"`
	KeyStore           protocol.KeyStore
	// Variables are those of the environment that had a say.
	Variables []string
}

// ActiveWebSearch returns the service in force: that of STEWARD_WEB_SEARCH, or else the stored one,
// or else the first that the environment sets up. With an error, the result is as far as it is known.
func ActiveWebSearch(home string, s Settings) (ActiveSearch, error) {
	search, named := s.WebSearch, protocol.SearchService(strings.ToLower(getenv(searchVariable)))
	if named != "" && named != search.Service {
		search = protocol.WebSearch{Service: named}
	}
	for _, service := range searchServices {
		if search.Service == "" && secretVariable(cmp.Or(service.keyVariable, service.urlVariable)) != "" {
			search.Service = service.name
		}
	}
	active, err := CompleteWebSearch(home, search)
	if named != "" {
		active.Variables = append(active.Variables, searchVariable)
	}
	return active, err
}

// CompleteWebSearch lays the environment over a service's address, and finds its key unless it has one.
func CompleteWebSearch(home string, search protocol.WebSearch) (ActiveSearch, error) {
	active := ActiveSearch{WebSearch: protocol.WebSearch{Service: protocol.SearchOff}, KeyStore: protocol.KeyNone}
	at := slices.IndexFunc(searchServices, func(s searchService) bool { return s.name == search.Service })
	if at < 0 {
		return active, searchError(normalizeWebSearch(&search))
	}
	service := searchServices[at]
	active.WebSearch = protocol.WebSearch{Service: service.name, URL: cmp.Or(service.url, search.URL), Key: strings.TrimSpace(search.Key)}
	if address := getenv(service.urlVariable); address != "" {
		active.URL, active.Variables = address, []string{service.urlVariable}
	}
	var err error
	if active.URL, err = searchBase(active.URL); err != nil || service.keyVariable == "" {
		active.Key = ""
		return active, searchError(err)
	}
	if key := secretVariable(service.keyVariable); key != "" && active.Key == "" {
		active.Key, active.KeyStore, active.Variables = key, protocol.KeyEnvironment, append(active.Variables, service.keyVariable)
	} else if active.Key == "" {
		active.Key, active.KeyStore, err = storedSecret(home, active.account(), protocol.Errorf(protocol.CodeSetup,
			"The search service's key is in the system keyring, which did not open, so unlock the keyring or enter the key again."))
	}
	if err == nil && active.Key == "" {
		err = searchError(i18n.Errorf("it needs a key; enter one in Settings, under Web, or set %s", service.keyVariable))
	} else if strings.ContainsFunc(active.Key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		err = searchError(i18n.New("its key holds a space or an unusual character; copy it again"))
	}
	return active, err
}

// account keeps a stored key from going to any other address.
func (a ActiveSearch) account() string {
	server, _ := origin(a.URL)
	return string(a.Service) + " at " + server
}

// SaveKey keeps a key for the service where the models' keys are kept. An empty one forgets the stored one.
func (a ActiveSearch) SaveKey(home, key string) error {
	_, err := saveSecret(home, a.account(), strings.TrimSpace(key))
	return err
}

// SearchKeys returns the keys that the environment has for search services, whether in use or not.
func SearchKeys() []string {
	return []string{secretVariable(tavilyKeyVariable), secretVariable(braveKeyVariable)}
}

func searchError(err error) error {
	if err == nil {
		return nil
	}
	return protocol.Errorf(protocol.CodeSetup, "The search service cannot be used, because %v.", err)
}

// searchBase takes an address as it is copied from a browser, even from a page of results.
func searchBase(text string) (string, error) {
	address, err := url.Parse(strings.TrimSpace(text))
	if err == nil {
		path := strings.TrimSuffix(strings.TrimRight(address.Path, "/"), "/search")
		base := url.URL{Scheme: address.Scheme, User: address.User, Host: address.Host, Path: path}
		if _, ok := origin(base.String()); ok {
			return base.String(), nil
		}
	}
	return "", i18n.New("its address must be like http://localhost:8888, with no password")
}

func normalizeWebSearch(search *protocol.WebSearch) (err error) {
	switch search.Key = ""; search.Service {
	case protocol.SearchSearXNG:
		if search.URL != "" { // SEARXNG_URL may give it
			search.URL, err = searchBase(search.URL)
		}
	case "", protocol.SearchOff, protocol.SearchTavily, protocol.SearchBrave:
		search.URL = ""
	default:
		err = i18n.Errorf("%.40q is not a search service; choose tavily, brave, searxng or off", search.Service)
	}
	return err
}

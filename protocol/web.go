package protocol

// A SearchService searches the web.
type SearchService string

// The services. With "off" there is none, even if the environment has a key for one.
const (
	SearchOff     SearchService = "off"
	SearchTavily  SearchService = "tavily"
	SearchBrave   SearchService = "brave"
	SearchSearXNG SearchService = "searxng"
)

// WebSearch says where searches go.
type WebSearch struct {
	Service SearchService `json:"service"`
	// URL is the service's base address. Only that of SearXNG is the user's to store.
	URL string `json:"url,omitempty"`
	// Key is set only on the way to the host, and may be left out to keep the stored one.
	Key string `json:"key,omitempty"`
}

// WebSetup is the state of the web's settings.
type WebSetup struct {
	// Search is the service in force.
	Search   WebSearch `json:"search"`
	KeyStore KeyStore  `json:"key_store"`
	// Variables are those of the environment that override what is stored.
	Variables []string `json:"variables,omitempty"`
	// Problem says why the service cannot be used.
	Problem string `json:"problem,omitempty"`
	// AllowedHosts are the private addresses that tasks may reach, each as HOST:PORT.
	AllowedHosts []string `json:"allowed_hosts"`
}

// A SearchHit is one result of a search of the web. All its text is untrusted.
type SearchHit struct {
	Title   string `json:"title"`
	URL     string `json:"url"`
	Snippet string `json:"snippet"`
}

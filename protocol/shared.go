package protocol

// SharedLibrary says where the index of the collections is, if not on this computer.
type SharedLibrary struct {
	// URL is a PostgreSQL database's, without its password. It is empty while nothing is shared.
	URL  string `json:"url"`
	Host string `json:"host"`
	// FromEnvironment is true when a variable overrides what is stored.
	FromEnvironment bool `json:"from_environment,omitempty"`
}

// A SharedAddress is a shared library as the user gives it. The password may be in either field.
// With none, the one that is stored for that user and server is taken.
type SharedAddress struct {
	URL      string `json:"url"`
	Password string `json:"password,omitempty"`
}

// A SharedTrial is what was found in a shared library.
type SharedTrial struct {
	Collections int `json:"collections"`
	Documents   int `json:"documents"`
	// Encrypted is true when the connection has TLS.
	Encrypted bool `json:"encrypted"`
}

package protocol

// A WikiEntry is a page or a folder of the wiki, at the least depth.
type WikiEntry struct {
	// Address ends in a slash if it is a folder's.
	Address  string `json:"address"`
	Title    string `json:"title"`
	Abstract string `json:"abstract"`
	// Pages counts those in a folder, however deep.
	Pages int `json:"pages,omitempty"`
	// Problem says why a page could not be read.
	Problem string `json:"problem,omitempty"`
}

// A WikiPage is what an address leads to. A folder has only its Address.
type WikiPage struct {
	Address string `json:"address"`
	// Text is all of the page, and Body what follows its front matter.
	Text string `json:"text"`
	Body string `json:"body"`
	// Version changes when the page does.
	Version string `json:"version"`
}

// A WikiEdit is a page as the user has written it.
type WikiEdit struct {
	Address string `json:"address"`
	Text    string `json:"text"`
	// Version is that of the page which the user began with. A new page has none.
	Version string `json:"version,omitempty"`
}

// A WikiChange is what the user did to the wiki.
type WikiChange struct {
	Address string `json:"address"`
	// Task is by what it is undone. There is none if nothing changed.
	Task string `json:"task,omitempty"`
}

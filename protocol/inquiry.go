package protocol

// A Route is a way to answer a question from the library.
type Route string

// The routes. With auto, the router picks one.
const (
	RouteAuto    Route = "auto"
	RouteDirect  Route = "direct"
	RouteCascade Route = "cascade"
	RouteSteps   Route = "steps"
	RouteTree    Route = "tree"
	RouteGraph   Route = "graph"
)

// Routes returns them all.
func Routes() []Route {
	return []Route{RouteAuto, RouteDirect, RouteCascade, RouteSteps, RouteTree, RouteGraph}
}

// An Inquiry is a question to the library.
type Inquiry struct {
	Query string `json:"query"`
	// Collection is the only one to search. Without it, all are.
	Collection string `json:"collection,omitempty"`
	Limit      int    `json:"limit,omitempty"`
	Route      Route  `json:"route,omitempty"`
}

// Findings answer an [Inquiry].
type Findings struct {
	// Route is the one that was taken.
	Route Route `json:"route"`
	// Excerpts have the best first.
	Excerpts []Excerpt `json:"excerpts"`
	// Notes say why something may be missing, such as files that are still to be read.
	Notes []string `json:"notes,omitempty"`
}

// An ExcerptKind says whose words an excerpt has.
type ExcerptKind string

// The kinds of excerpt. A model wrote a summary or a relation, so neither can be cited.
const (
	ExcerptPassage  ExcerptKind = "passage"
	ExcerptSummary  ExcerptKind = "summary"
	ExcerptRelation ExcerptKind = "relation"
	ExcerptWiki     ExcerptKind = "wiki"
	ExcerptMemory   ExcerptKind = "memory"
)

// Citable reports whether an excerpt of this kind is its source's own text.
func (k ExcerptKind) Citable() bool { return k != ExcerptSummary && k != ExcerptRelation }

// An Excerpt is a piece of text that was found, with its source.
type Excerpt struct {
	// Path is a file's, or an address.
	Path       string      `json:"path"`
	Page       int         `json:"page"`
	Score      float64     `json:"score"`
	Text       string      `json:"text"`
	Kind       ExcerptKind `json:"kind"`
	Collection string      `json:"collection,omitempty"`
	// Context is the title and the headings above the text.
	Context string `json:"context,omitempty"`
	// Also are the paths of other documents that say nearly the same.
	Also []string `json:"also,omitempty"`
	// Remote is true if another computer indexed it, so that Path is not on this one.
	Remote bool `json:"remote,omitempty"`
}

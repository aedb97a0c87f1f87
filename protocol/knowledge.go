package protocol

// A Collection is a named set of sources that are searched together.
type Collection struct {
	Name    string             `json:"name"`
	Sources []CollectionSource `json:"sources"`
	Extras  Extras             `json:"extras"`
	Paused  bool               `json:"paused,omitempty"`
	// Shared counts the documents that other computers put in it.
	Shared int `json:"shared,omitempty"`
	// Files counts this computer's documents. It includes the Waiting ones, which are yet to be read, and the Unreadable.
	Files      int `json:"files"`
	Waiting    int `json:"waiting"`
	Unreadable int `json:"unreadable"`
	// PassedOver counts the files in its folders that are of kinds which are not read, such as videos.
	PassedOver int `json:"passed_over,omitempty"`
	// Passages can be found by their words, and the Embedded of them by their meaning too.
	Passages int      `json:"passages"`
	Embedded int      `json:"embedded"`
	Activity Activity `json:"activity"`
	// Progress is that of the activity.
	Progress Progress `json:"progress"`
	// LeftOut names the folders that are not in it since they never leave this PC, and says why its text would.
	LeftOut string `json:"left_out,omitempty"`
	// Problem says what holds the collection up.
	Problem string `json:"problem,omitempty"`
}

// An Activity is what is being done to a collection.
type Activity string

// The activities, in their order.
const (
	ActivityIdle        Activity = "idle"
	ActivityReading     Activity = "reading"
	ActivityDownloading Activity = "downloading"
	ActivityEmbedding   Activity = "embedding"
	ActivitySummarising Activity = "summarising"
	ActivityLinking     Activity = "linking"
)

// A SourceKind is what a collection's source is.
type SourceKind string

// The kinds of source.
const (
	SourceFolder SourceKind = "folder"
	SourceFile   SourceKind = "file"
	SourceText   SourceKind = "text"
	SourceURL    SourceKind = "url"
)

// A CollectionSource is a folder, a file, a text or a web page in a collection.
type CollectionSource struct {
	Kind SourceKind `json:"kind"`
	// Address is an absolute path or a URL. The host gives a text one.
	Address string `json:"address"`
	Title   string `json:"title,omitempty"`
	// Text is that of a text, on its way to the host.
	Text string `json:"text,omitempty"`
	// Proposed is true if a model named it, and the user only approved. Such a web page may not be at a private address.
	Proposed bool `json:"proposed,omitempty"`
	// Problem says why it is missing from the index, or is not up to date there.
	Problem string `json:"problem,omitempty"`
}

// Extras are the stages that spend model calls. Each is off until the user switches it on.
type Extras struct {
	// Rewriting searches in several steps, with questions that the model writes.
	Rewriting bool `json:"rewriting,omitempty"`
	// Summaries is a tree of summaries, for broad questions.
	Summaries bool `json:"summaries,omitempty"`
	// Graph holds who and what is connected.
	Graph bool `json:"graph,omitempty"`
	// Host is where the model was when the user chose them. The host sets it, and sends the text nowhere else.
	Host string `json:"host,omitempty"`
}

// An Estimate is what one of the extras would spend.
type Estimate struct {
	Calls  int `json:"calls"`
	Tokens int `json:"tokens"`
	// Cost is in dollars. It is absent if the model's price is unknown.
	Cost *float64 `json:"cost,omitempty"`
}

// ExtrasQuote is what a collection's extras would spend: rewriting for each question, and the others to be built.
type ExtrasQuote struct {
	Model string `json:"model"`
	// Host is where the collection's text would go.
	Host      string   `json:"host"`
	Rewriting Estimate `json:"rewriting"`
	Summaries Estimate `json:"summaries"`
	Graph     Estimate `json:"graph"`
}

// An IndexState is how far a file has come.
type IndexState string

// The states of a file. One that is readable is found by its words, and waits for its vectors.
const (
	IndexWaiting    IndexState = "waiting"
	IndexReadable   IndexState = "readable"
	IndexReady      IndexState = "ready"
	IndexUnreadable IndexState = "unreadable"
)

// An IndexedFile is one document of a collection.
type IndexedFile struct {
	// Path is a file's, or the address of a text or a web page.
	Path     string     `json:"path"`
	Title    string     `json:"title,omitempty"`
	State    IndexState `json:"state"`
	Passages int        `json:"passages"`
	// Problem says why it could not be read, or not wholly.
	Problem string `json:"problem,omitempty"`
	// Remote is true of a document that another computer indexed.
	Remote bool `json:"remote,omitempty"`
}

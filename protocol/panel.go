package protocol

// An Overview is what the side panel lists of a whole conversation.
type Overview struct {
	// Work has the tasks with a plan or changes, the latest first.
	Work []Work `json:"work"`
	// Read has each file that was read once, the latest first.
	Read []ReadFile `json:"read"`
}

// Work is what one task planned and changed.
type Work struct {
	Task    string `json:"task"`
	Request string `json:"request"`
	// Live is true while more may come.
	Live    bool       `json:"live,omitempty"`
	Steps   []PlanStep `json:"steps,omitempty"`
	Changes []Effect   `json:"changes,omitempty"`
	// Undoable is as on its receipt.
	Undoable bool `json:"undoable,omitempty"`
	// Turns are its undos and redos, oldest first.
	Turns []Turnabout `json:"turns,omitempty"`
}

// A Turnabout is an undo or a redo.
type Turnabout struct {
	Undo     bool     `json:"undo"`
	Changes  []Effect `json:"changes"`
	Standing Standing `json:"standing"`
}

// A File is one that a task read or wrote, and what has become of it.
type File struct {
	Task string `json:"task"`
	// Path is where it was when the task ended.
	Path string `json:"path"`
	// Now is where moves and undos have taken it since, in any conversation.
	Now  string `json:"now"`
	Size int64  `json:"size"`
	// Gone is true when it is no longer there.
	Gone bool `json:"gone,omitempty"`
}

// A ReadFile is a file that a conversation read, with the quotes that its answers took from it.
type ReadFile struct {
	File      File  `json:"file"`
	Pages     []int `json:"pages,omitempty"`
	PageCount int   `json:"page_count,omitempty"`
	// Quotes open the file at each of them.
	Quotes []Spot `json:"quotes,omitempty"`
}

// A Spot is a place in a file that a task read or wrote.
type Spot struct {
	Task string `json:"task"`
	// Path is as the task's receipt or citation gives it.
	Path string `json:"path"`
	// Page is the first if it is left out.
	Page  int    `json:"page,omitempty"`
	Quote string `json:"quote,omitempty"`
	// Label is that of the citation, if it is one.
	Label string `json:"label,omitempty"`
}

// A Sheet is one page of a file, ready to be shown.
type Sheet struct {
	// Path is where the file is now.
	Path      string `json:"path"`
	Page      int    `json:"page"`
	PageCount int    `json:"page_count"`
	// Label names a page that is a slide, a sheet or a section.
	Label string `json:"label,omitempty"`
	// Prose is true when the text is written as a preview's prose is.
	Prose bool `json:"prose,omitempty"`
	// Columns is the first row of a table that the text starts within.
	Columns string `json:"columns,omitempty"`
	// Grid is the page of a workbook or a table, with the quote's cells marked.
	Grid *Grid `json:"grid,omitempty"`
	// Entries are the events of a calendar, unless a quote is to be marked.
	Entries []Entry `json:"entries,omitempty"`
	// Tabs lead to the sheets of a workbook.
	Tabs []Tab `json:"tabs,omitempty"`
	// Before, Quote and After make up the page's text. Quote is empty unless it was found.
	Before string `json:"before"`
	Quote  string `json:"quote"`
	After  string `json:"after"`
	// Picture is the page of a PDF, or an image, as the host drew it: a JPEG or a PNG.
	Picture []byte `json:"picture,omitempty"`
	// Marks are where the quote stands in the picture.
	Marks []Mark `json:"marks,omitempty"`
	// Unread is true of a page of a document from the web that the task did not read, and of which nothing was kept.
	Unread bool `json:"unread,omitempty"`
	// Changed is true when the task read other text on this page.
	Changed bool `json:"changed,omitempty"`
}

// A Tab is a sheet of a workbook, and the page on which it starts.
type Tab struct {
	Name string `json:"name"`
	Page int    `json:"page"`
}

// A Mark is a rectangle, in fractions of a picture's width and height from its top left corner.
type Mark struct {
	Left   float64 `json:"left"`
	Top    float64 `json:"top"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// PrototypeShown is a page of HTML that the model wrote. A later one with its name is a new version.
type PrototypeShown struct {
	Name string `json:"name"`
	// HTML is as the model wrote it, and so must not be rendered until the host has made it safe.
	HTML string `json:"html"`
}

func (PrototypeShown) Type() string { return "prototype_shown" }

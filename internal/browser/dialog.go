package browser

// A Dialog is one that a page's script opened, and that holds the page up.
type Dialog struct {
	// Kind is alert, confirm, prompt or beforeunload.
	Kind    string
	Message string
	// Site is that of the frame which opened it.
	Site string
}

package act

import _ "embed" // for the scripts

var (
	//go:embed script/aim.js
	aimScript string
	//go:embed script/attach.js
	attachScript string
	//go:embed script/focus.js
	focusScript string
	//go:embed script/inspect.js
	inspectScript string
	//go:embed script/pick.js
	pickScript string
	//go:embed script/scroll.js
	scrollScript string
	//go:embed script/sentry.js
	sentryScript string
)

// Scripts that are too short for a file.
const (
	latelyScript  = `function () { return sentry.lately() }`
	restScript    = `function () { sentry.acting = false }`
	touchedScript = `function () { return sentry.touched }`
	// pauseScript lets the page answer an input, as it does in a timer or before its next paint.
	pauseScript = `function () { return new Promise((resolve) => setTimeout(resolve, 30)) }`
	// activeScript reports whether an <iframe> has the focus of its document, and keyboardScript whether no frame has that of this one.
	activeScript   = `function () { return this.getRootNode().activeElement === this }`
	keyboardScript = `function () {
		let e = document.activeElement;
		while (e?.shadowRoot?.activeElement) e = e.shadowRoot.activeElement;
		return !e?.contentWindow;
	}`
	hitScript   = `function ({ x, y }) { return this.getRootNode().elementFromPoint(x, y) === this }`
	valueScript = `function () { return this.isContentEditable ? this.innerText : this.value }`
)

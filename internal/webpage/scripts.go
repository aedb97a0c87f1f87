package webpage

import _ "embed" // for the scripts

var (
	//go:embed script/connected.js
	connectedScript string
	//go:embed script/focused.js
	focusedScript string
	//go:embed script/passwords.js
	passwordsScript string
	//go:embed script/evaluate.js
	evaluateScript string
	//go:embed script/scroll.js
	scrollScript string
	//go:embed script/veil.js
	veilScript string
	//go:embed script/size.js
	sizeScript string
)

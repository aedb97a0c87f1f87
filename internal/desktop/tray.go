package desktop

import (
	"runtime"
	"strings"
)

// MenuText returns what a tray's menu shows as the text itself: on one line, and with no letter underlined.
func MenuText(text string) string {
	mnemonic := "_"
	if runtime.GOOS == "windows" {
		mnemonic = "&"
	}
	return strings.ReplaceAll(strings.Join(strings.Fields(printable(text)), " "), mnemonic, mnemonic+mnemonic)
}

package engine

import (
	"cmp"
	"os"
	"path/filepath"

	"steward/internal/browser"
	"steward/internal/config"
)

// browserFolder holds the profiles, in the data folder.
const browserFolder = "browser"

func (e *Engine) browserOptions() (browser.Options, error) {
	settings, err := config.Load(e.home)
	options := browser.Options{
		Folder:   filepath.Join(e.home, browserFolder),
		Program:  cmp.Or(os.Getenv("STEWARD_BROWSER"), settings.Browser.Program),
		Headless: os.Getenv("STEWARD_BROWSER_HEADLESS") != "" || !browser.HasDisplay(),
		Rules:    func() browser.Rules { return e.netGuard() },
	}
	if e.options.Browser != nil {
		e.options.Browser(&options)
	}
	return options, err
}

package engine

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"steward/internal/browser"
	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/store"
	"steward/protocol"
)

func (e *Engine) browserOptions() (browser.Options, error) {
	settings, err := config.Load(e.home)
	options := browser.Options{
		Folder:   filepath.Join(e.home, store.Browser),
		Program:  cmp.Or(os.Getenv("STEWARD_BROWSER"), settings.Browser.Program),
		Headless: os.Getenv("STEWARD_BROWSER_HEADLESS") != "" || !browser.HasDisplay(),
		Attach:   settings.Browser.Attach, UserFolders: browser.UserFolders(),
		Rules: func() browser.Rules { return e.netGuard() },
	}
	if e.options.Browser != nil {
		e.options.Browser(&options)
	}
	return options, err
}

// BrowserSetup says which browser tasks would drive. It starts none.
func (e *Engine) BrowserSetup() (protocol.BrowserSetup, error) {
	settings, settingsErr := config.Load(e.home)
	options, err := e.browserOptions()
	setup := protocol.BrowserSetup{Settings: settings.Browser, Headless: options.Headless, FromEnvironment: os.Getenv("STEWARD_BROWSER") != ""}
	if path, err := browser.Find(options.Program); err != nil {
		setup.Problem = phrase.Sentence(i18n.Explain(err))
	} else {
		setup.Name, setup.Path = browser.Name(path), path
	}
	return setup, cmp.Or(settingsErr, err)
}

// SaveBrowser stores the choice of browser. If that is a change, the one in use is closed or let go.
func (e *Engine) SaveBrowser(chosen protocol.BrowserSettings) (protocol.BrowserSetup, error) {
	chosen.Program = strings.Trim(chosen.Program, `" `)
	var before protocol.BrowserSettings
	_, err := config.Update(e.home, func(s *config.Settings) error {
		before, s.Browser = s.Browser, chosen
		if chosen.Program == "" || chosen.Program == before.Program {
			return nil
		}
		if _, err := browser.Find(chosen.Program); err != nil {
			return protocol.Errorf(protocol.CodeInvalid, "%s is not a program on this computer.", chosen.Program)
		}
		return nil
	})
	if err != nil {
		return protocol.BrowserSetup{}, err
	}
	if chosen != before {
		e.services.Browser.Close()
	}
	return e.BrowserSetup()
}

// ShowBrowser opens the browser's window, for the user to log in.
func (e *Engine) ShowBrowser() error { return setupError(e.services.Browser.Show(e.ctx)) }

// ClearBrowser closes Steward's browser, and deletes its logins, history and site data.
func (e *Engine) ClearBrowser() error { return setupError(e.services.Browser.Clear()) }

func (e *Engine) tryBrowser(ctx context.Context) (string, error) {
	options, err := e.browserOptions()
	if err != nil {
		return "", err
	}
	if options.Attach {
		return "Tasks work in your own browser, while it allows remote debugging.", nil
	}
	program, err := browser.Find(options.Program)
	if err != nil && options.Program == "" {
		return "", unused("No Edge, Chrome or Chromium was found, so tasks can fetch pages but not drive a browser.")
	} else if err != nil {
		return "", err
	}
	version, err := browser.Try(ctx, program)
	return fmt.Sprintf("%s starts, and calls itself %s.", program, version), err
}

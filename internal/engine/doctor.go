package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"steward/internal/config"
	"steward/internal/desktop"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/phrase"
	"steward/internal/sample"
	"steward/internal/sandbox"
	"steward/internal/store"
	"steward/protocol"
)

const diagnosisTime = time.Minute

// A Diagnosis says whether one part of Steward works on this machine.
type Diagnosis struct {
	Name  string `json:"name"`
	Works bool   `json:"works"`
	// Unused is true of an optional part that is not installed or set up. Nothing is wrong then, so Works is true too.
	Unused bool `json:"unused,omitempty"`
	// Detail says what was found and, if the part does not work, how to mend it.
	Detail string `json:"detail"`
}

// An unusedError says that an optional part is not installed or set up, and what follows from that.
type unusedError struct{ error }

func unused(detail string) error { return unusedError{errors.New(detail)} }

// Doctor tries each part of Steward, and reports on it as soon as it has.
func (e *Engine) Doctor(ctx context.Context, report func(Diagnosis)) {
	parts := []struct {
		name string
		try  func(context.Context) (string, error)
	}{
		{"Data", e.tryData}, {"Folders", e.tryFolders}, {"Model", e.tryModel}, {"llama-server", e.tryLlamaServer},
		{"PDF", e.tryPDF}, {"tesseract", e.tryTesseract}, {"Notifications", tryNotifications}, {"Background", e.tryBackground},
		{"Confinement", tryConfinement}, {"Python", e.tryPython}, {"Search", e.trySearch}, {"Shared library", e.tryShared},
		{"Browser", e.tryBrowser},
		{"Web search", e.tryWebSearch},
		{"Dictation", e.tryDictation},
		{"MCP", e.tryMCP},
		{"Reading aloud", e.trySpeech},
	}
	for _, part := range parts {
		ctx, cancel := context.WithTimeout(ctx, diagnosisTime)
		detail, err := part.try(ctx)
		cancel()
		_, isUnused := errors.AsType[unusedError](err)
		switch {
		case isUnused:
			detail = err.Error()
		case errors.Is(err, context.DeadlineExceeded):
			detail = "It gave no answer within a minute."
		case err != nil:
			detail = phrase.Sentence(err.Error())
		}
		report(Diagnosis{Name: part.name, Works: err == nil || isUnused, Unused: isUnused, Detail: detail})
	}
}

func (e *Engine) tryData(context.Context) (string, error) {
	if err := e.db.Check(); errors.Is(err, store.ErrDamaged) {
		return "", i18n.Errorf("the database in %s is damaged; restore a backup, or move %s away to start afresh", e.home, store.Database)
	} else if err != nil {
		return "", err
	}
	aside, err := store.SetAside(e.home)
	if len(aside) > 0 {
		return fmt.Sprintf("%s. Earlier data is set aside in %s.", e.home, phrase.List(phrase.Some(aside, 3))), nil
	}
	return e.home, err
}

func (e *Engine) tryFolders(context.Context) (string, error) {
	settings, err := config.Load(e.home)
	if err != nil || len(settings.Folders) == 0 {
		return "None is granted in the window. A command works in its current folder, or in --folder.", err
	}
	if _, err := e.guardOf(settings.Folders); err != nil {
		return "", i18n.Errorf("%w Remove it in the window's settings", err)
	}
	return strings.Join(settings.Folders, ", "), nil
}

func (e *Engine) tryModel(ctx context.Context) (string, error) {
	settings, err := config.Load(e.home)
	if err != nil {
		return "", err
	}
	brain, err := e.brain(settings, protocol.Assistant{})
	if err != nil {
		return "", err
	}
	if brain.servers == nil {
		return "The script " + e.scriptPath() + " stands in for a model.", nil
	}
	detail := fmt.Sprintf("%s at %s answers, and can call tools.", brain.name, brain.host)
	if setup, err := e.Setup(); err == nil && setup.KeyStore == protocol.KeyFile {
		detail += " There is no keyring, so its key is in a file that only you can read."
	}
	return detail, model.Test(e.meter(nil, settings).Attend(ctx), brain.servers.link())
}

func (e *Engine) tryPDF(ctx context.Context) (string, error) {
	const text = "Steward reads PDF files."
	pdf := sample.PDF("", text)
	doc, err := e.services.Documents.Read(ctx, document.Request{Name: "test.pdf", File: bytes.NewReader(pdf), Size: int64(len(pdf))})
	if err == nil && (len(doc.Pages) != 1 || !strings.Contains(doc.Pages[0].Text, text)) {
		err = i18n.New("a test page was misread; install Steward again")
	}
	return "A test page was read correctly.", err
}

func tryNotifications(ctx context.Context) (string, error) {
	if err := desktop.CanNotify(ctx); err != nil {
		return "", i18n.Errorf("%w; until that is mended, reminders show only in Steward's window or terminal", err)
	}
	return "The desktop can show them.", nil
}

// tryConfinement speaks of Python apart only where it is held otherwise than commands are.
func tryConfinement(ctx context.Context) (string, error) {
	commands, python := sandbox.SelfTest(ctx, sandbox.Shell), sandbox.SelfTest(ctx, sandbox.Interpreter)
	detail := "A command or Python script " + describeConfinement(commands)
	if describeConfinement(commands) != describeConfinement(python) {
		detail = "A command " + describeConfinement(commands) + " A Python script " + describeConfinement(python)
	}
	if !commands.Full() || !python.Full() {
		return "", errors.New(detail)
	}
	return detail, nil
}

func describeConfinement(c protocol.Confinement) string {
	if c.Full() {
		return "is confined by " + c.By + ". A probe failed to write, read or connect outside, and left no process behind."
	}
	state := "is not confined, so each needs your approval."
	if c.By != "" {
		state = "is held only in part, by " + c.By + ", so each needs your approval."
	}
	return strings.TrimSpace(state + " " + strings.Join(c.Gaps, " ") + " " + c.Remedy)
}

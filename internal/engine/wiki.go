package engine

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"strings"

	"steward/internal/changeset"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/store"
	"steward/internal/textedit"
	"steward/internal/wiki"
	"steward/protocol"
)

// Wiki returns the wiki's root and all that it holds, each folder before its contents.
func (e *Engine) Wiki() ([]protocol.WikiEntry, error) {
	gists, err := e.services.Journal.Wiki().Survey(wiki.Top())
	entries := make([]protocol.WikiEntry, len(gists))
	for i, gist := range gists {
		entries[i] = protocol.WikiEntry{Address: gist.Address(), Title: gist.Title, Abstract: gist.Abstract, Pages: gist.Pages}
		if gist.Fault != nil {
			entries[i].Problem = phrase.Sentence(i18n.Explain(gist.Fault))
		}
	}
	return entries, wikiError(err)
}

// WikiPage returns what is at an address, however that is spelled.
func (e *Engine) WikiPage(address string) (protocol.WikiPage, error) {
	pages := e.services.Journal.Wiki()
	entry, err := pages.Find(address)
	if err != nil || entry.Folder {
		return protocol.WikiPage{Address: entry.Address()}, wikiError(err)
	}
	page, err := pages.Read(entry)
	return protocol.WikiPage{Address: entry.Address(), Text: page.Text, Body: page.Body, Version: versionOf(page)}, wikiError(err)
}

func versionOf(page wiki.Page) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(page.Text))) }

// SaveWikiPage writes a page, unless it has changed since the user began. Only a person's own act may lead here.
func (e *Engine) SaveWikiPage(edit protocol.WikiEdit) (protocol.WikiChange, error) {
	request := i18n.Message("You edited %s")
	if edit.Version == "" {
		request = "You created %s"
	}
	return e.changeWiki(request, func(pages changeset.WikiFolder, plan *changeset.Plan) (wiki.Entry, error) {
		entry, err := pages.Place(edit.Address)
		if err != nil {
			return entry, err
		}
		content, err := contentOf(pages.Wiki, entry, edit)
		if err == nil {
			err = wiki.CheckSize(content)
		}
		if err != nil {
			return entry, err
		}
		return entry, plan.Write(pages.Path(entry), content)
	})
}

// contentOf keeps the encoding and the line endings of the page that is edited.
func contentOf(pages wiki.Wiki, entry wiki.Entry, edit protocol.WikiEdit) ([]byte, error) {
	old, err := pages.Content(entry)
	if pathguard.IsAbsent(err) {
		return []byte(edit.Text), nil
	} else if err != nil {
		return nil, err
	}
	text, err := textedit.Decode(old)
	switch page := wiki.Parse(entry.Name, text); {
	case edit.Version == "":
		return nil, protocol.Errorf(protocol.CodeConflict, "%s exists already. Choose another name.", entry.Address())
	case err != nil || versionOf(page) != edit.Version:
		return nil, protocol.Errorf(protocol.CodeConflict, "%s has changed since you began to edit it, so nothing was saved.", entry.Address())
	case page.Text == edit.Text:
		return old, nil
	case strings.Contains(text, "\r\n"):
		edit.Text = strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n").Replace(edit.Text)
	}
	if content, err := textedit.Rewrite(old, edit.Text); err == nil {
		return content, nil
	}
	return []byte(edit.Text), nil // only UTF-8 has all its characters
}

// DeleteFromWiki moves a page or a folder to the vault. Only a person's own act may lead here.
func (e *Engine) DeleteFromWiki(address string) (protocol.WikiChange, error) {
	return e.changeWiki("You deleted %s", func(pages changeset.WikiFolder, plan *changeset.Plan) (wiki.Entry, error) {
		entry, err := pages.Find(address)
		switch {
		case err != nil:
			return entry, err
		case entry == wiki.Top():
			return entry, i18n.New("the wiki itself cannot be deleted")
		}
		return entry, plan.Trash(pages.Path(entry))
	})
}

// changeWiki makes a change as a task of its own, whose request names the entry.
func (e *Engine) changeWiki(request i18n.Message, plan func(changeset.WikiFolder, *changeset.Plan) (wiki.Entry, error)) (protocol.WikiChange, error) {
	var change protocol.WikiChange
	journal, id := e.services.Journal, store.NewID()
	err := e.idle(func() error {
		return journal.ByHand(e.ctx, id, func(p *changeset.Plan) error {
			entry, err := plan(journal.Wiki(), p)
			if change.Address = entry.Address(); err != nil || len(p.Changes()) == 0 {
				return err
			}
			change.Task = id
			return e.ledger.RecordByHand(id, fmt.Sprintf(request.String(), change.Address))
		})
	})
	return change, wikiError(err)
}

// pathOf returns the real path of an address in the wiki, and any other path as it is.
func (e *Engine) pathOf(path string) (string, error) {
	if !wiki.IsAddress(path) {
		return path, nil
	}
	pages := e.services.Journal.Wiki()
	entry, err := pages.Find(path)
	return pages.Path(entry), wikiError(err)
}

// OpenWikiFolder opens the wiki in the file manager, where the user may put pages of their own.
func (e *Engine) OpenWikiFolder() error {
	if err := os.MkdirAll(e.services.Journal.Wiki().Path(wiki.Top()), 0o700); err != nil {
		return wikiError(err)
	}
	return e.OpenPath(wiki.Root)
}

func wikiError(err error) error {
	if _, worded := errors.AsType[*protocol.Error](err); worded {
		return err
	}
	if errors.Is(err, wiki.ErrNotFound) {
		return asSentence(protocol.CodeNotFound, err)
	}
	return asSentence(protocol.CodeInvalid, err)
}

package engine

import (
	"steward/internal/phrase"
	"steward/internal/python"
	"steward/protocol"
)

// maxName limits a conversation's title and a checkpoint's name, in characters.
const maxName = 120

// Conversation returns one row of [Engine.Conversations].
func (e *Engine) Conversation(id string) (protocol.Conversation, error) {
	return e.ledger.Conversation(id)
}

// LatestTask returns the id and the start of the last task in the branch that a conversation shows.
func (e *Engine) LatestTask(conversation string) (string, protocol.TaskStarted, error) {
	t, err := e.ledger.Latest(conversation)
	if err != nil {
		return "", protocol.TaskStarted{}, err
	}
	return t.ID, t.Started, nil
}

// Thread returns a page of the branch that a conversation shows.
func (e *Engine) Thread(query protocol.ThreadQuery) (protocol.Thread, error) {
	return e.ledger.Thread(query)
}

// Reversals returns the events of a task's undos and redos, in order.
func (e *Engine) Reversals(task string) ([]protocol.Event, error) { return e.ledger.Reversals(task) }

// Search returns the titles, requests and answers that hold every word of text, in all conversations and branches.
func (e *Engine) Search(text string) ([]protocol.Hit, error) { return e.ledger.Search(text) }

// FindText returns the requests and answers that hold text, in the branch that a conversation shows.
func (e *Engine) FindText(conversation, text string) ([]protocol.Occurrence, error) {
	return e.ledger.FindText(conversation, text)
}

// Amend changes a conversation's title or marks.
func (e *Engine) Amend(conversation string, amendment protocol.Amendment) error {
	if amendment.Title != nil {
		if amendment.Title = new(phrase.Clip(*amendment.Title, maxName)); *amendment.Title == "" {
			return protocol.Errorf(protocol.CodeInvalid, "Give the conversation a title.")
		}
	}
	return e.ledger.Amend(conversation, amendment)
}

// DeleteConversation removes all that was said in a conversation, in every branch, and the facts that were noted from it.
// Files, the vault, reminders, approved facts and spending stay, and so do the entries of [Engine.History], without their requests.
func (e *Engine) DeleteConversation(id string) error {
	err := e.idle(func() error {
		if err := e.sealReminders(id); err != nil {
			return err
		}
		return e.ledger.Delete(id, e.lasting)
	})
	if err != nil {
		return err
	}
	e.services.Python.End(python.Owner{Conversation: id})
	e.services.Scratch.Remove(id)
	e.services.Browser.Seat(id).Release()
	erased, err := e.memories.Leave(id)
	if len(erased) == 0 {
		return err
	}
	return e.releaseFacts(erased...)
}

// releaseScratch reports whether a conversation's temporary folder can go, and if so ends the Python kernel that uses it.
func (e *Engine) releaseScratch(conversation string) bool {
	if latest, err := e.ledger.Latest(conversation); err != nil || latest.State().Live() {
		return false
	}
	e.services.Python.Displace(python.Owner{Conversation: conversation})
	return true
}

// idle runs f while no task starts or is undone, and after those of processes that are gone have ended.
func (e *Engine) idle(f func() error) error {
	e.exclusive.Lock()
	defer e.exclusive.Unlock()
	if err := e.recoverAll(); err != nil {
		return err
	}
	return f()
}

package capability

import "steward/protocol"

// An Effect is something that a call asks the host to do or allow. Its paths are
// as the model wrote them: the host resolves them, and adds missing folders.
type Effect struct {
	protocol.Effect
	// Content is what a written file will hold.
	Content []byte
	// Stream, if set, stands for Content.
	Stream *Stream
	// Name is that of an awaited file, if Path turns out to be a folder.
	Name string
	// Item is the id of what is restored from the vault.
	Item string
	// Step, if set, is a send that the host completes from the state of the browser.
	Step *BrowserStep
}

// Read asks to read a file, or a folder with all that it holds.
func Read(path string) Effect {
	return Effect{Effect: protocol.Effect{Kind: protocol.EffectRead, Path: path}}
}

// Write asks for a file with this content. It replaces one that is there.
func Write(path string, content []byte) Effect {
	return Effect{Effect: protocol.Effect{Kind: protocol.EffectCreate, Path: path}, Content: content}
}

// MakeFolder asks for a folder, unless it is there.
func MakeFolder(path string) Effect {
	return Effect{Effect: protocol.Effect{Kind: protocol.EffectCreate, Path: path, Folder: true}}
}

// Copy asks for a copy of a file or folder at a path that is free.
func Copy(from, to string) Effect {
	return Effect{Effect: protocol.Effect{Kind: protocol.EffectCreate, Path: to, From: from}}
}

// Move asks for a file or folder to be moved to a path that is free.
func Move(from, to string) Effect {
	return Effect{Effect: protocol.Effect{Kind: protocol.EffectMove, Path: from, To: to}}
}

// Trash asks for a file or folder to be moved to the vault.
func Trash(path string) Effect {
	return Effect{Effect: protocol.Effect{Kind: protocol.EffectTrash, Path: path}}
}

// Restore asks for an item of the vault at a path that is free. Without one, it goes where it was.
func Restore(item, to string) Effect {
	return Effect{Effect: protocol.Effect{Kind: protocol.EffectCreate, Path: to, Restored: true}, Item: item}
}

// Remind asks for a reminder to be stored.
func Remind(reminder protocol.Reminder) Effect {
	return Effect{Effect: protocol.Effect{Kind: protocol.EffectPersist, Reminder: &reminder}}
}

// Shelve asks for a change to one thing on a shelf.
func Shelve(entry protocol.ShelfEntry) Effect { return Effect{Effect: entry.Effect()} }

// ShelvePath is like [Shelve] for an entry whose thing is a file or folder. It must be in a granted folder.
func ShelvePath(entry protocol.ShelfEntry, path string) Effect {
	effect := Shelve(entry)
	effect.Path = path
	return effect
}

// ShelvePage is like [Shelve] for an entry whose thing is a web page. The request for it is a send effect of its own.
func ShelvePage(entry protocol.ShelfEntry, address string) Effect {
	effect := Shelve(entry)
	effect.Send = &protocol.Send{URL: address}
	return effect
}

// Send asks to tell another party something. The call's Run does that, through a handle that sends only what was approved.
func Send(send protocol.Send) Effect {
	return Effect{Effect: protocol.Effect{Kind: protocol.EffectSend, Send: &send}}
}

// Notify asks for a notification on the desktop.
func Notify(notification protocol.Notification) Effect {
	return Effect{Effect: protocol.Effect{Kind: protocol.EffectNotify, Notification: &notification}}
}

// RunPython is like [Run] for code in the conversation's Python.
func RunPython(code string, seconds int) Effect {
	effect := Run(code, seconds)
	effect.Command.Language = protocol.CommandPython
	return effect
}

// Run asks for a command to be run by the shell, for at most this long. It must be its call's only effect.
func Run(command string, seconds int) Effect {
	return Effect{Effect: protocol.Effect{Kind: protocol.EffectRun, Command: &protocol.Command{Text: command, Seconds: seconds}}}
}

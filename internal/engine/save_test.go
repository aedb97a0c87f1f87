package engine

import (
	"path/filepath"
	"testing"

	"steward/protocol"
)

func TestSaveAsKeepsWhatItReplaces(t *testing.T) {
	w := newWorld(t, files{"chat.md": "Mine."}).in(protocol.ModeSafe).replay(nil, write("a.txt", "A"), "Written.")
	written := w.ask()
	must(t, w.SaveAs(w.path("chat.md"), []byte("Exported.")))
	vault, err := w.Vault(protocol.VaultQuery{})
	must(t, err)
	_, err = w.RestoreFromVault([]string{vault.Items[0].ID})
	must(t, err)
	w.wantDisk(files{"a.txt": "A", "chat.md": "Exported.", "chat (restored).md": "Mine."})

	last, err := w.LastUndoable()
	must(t, err)
	equal(t, written.Task, last)
	if w.SaveAs(filepath.Join(w.home, "settings.json"), nil) == nil {
		t.Error("a file was saved in the data folder")
	}
	equal(t, "What is a b c.md", FileName("What is a/b:\u202e c?.md"))
	equal(t, "Steward.csv", FileName("?.csv"))
	equal(t, "Steward Aux.md", FileName("Aux?.md"))
}

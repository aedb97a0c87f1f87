package config

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

const assistantsName = "assistants.json"

// The limits of assistants. Lengths are in characters.
const (
	maxAssistants   = 50
	maxName         = 40
	maxPurpose      = 200
	maxInstructions = 8000
)

type assistantsFile struct {
	header
	Assistants []protocol.Assistant `json:"assistants"`
}

// Assistants returns those that the user made or edited.
func Assistants(home string) ([]protocol.Assistant, error) {
	defer Hold(home)()
	var file assistantsFile
	err := readFile(filepath.Join(home, assistantsName), &file)
	return file.Assistants, err
}

// UpdateAssistants is to [Assistants] what [Update] is to the settings.
func UpdateAssistants(home string, change func([]protocol.Assistant) ([]protocol.Assistant, error)) error {
	held, err := lock(home)
	if err != nil {
		return err
	}
	defer held.Close()
	path, file := filepath.Join(home, assistantsName), assistantsFile{}
	if err := readFile(path, &file); err != nil {
		return err
	}
	changed, err := change(file.Assistants)
	if err != nil {
		return err
	}
	if len(changed) > max(maxAssistants, len(file.Assistants)) {
		return protocol.Errorf(protocol.CodeInvalid, "You can have %d assistants at most. Delete one first.", maxAssistants)
	}
	return writeFile(path, assistantsFile{header{formatVersion}, changed})
}

// NormalizeAssistant tidies what has only one meaning, and says what is wrong.
func NormalizeAssistant(a *protocol.Assistant) error {
	a.Name, a.Purpose, a.Instructions = phrase.OneLine(a.Name), phrase.OneLine(a.Purpose), strings.TrimSpace(a.Instructions)
	a.Starter, a.Edited = false, false
	slices.Sort(a.Tools)
	a.Tools = slices.Compact(a.Tools)
	if a.Model != nil {
		a.Model.Name = strings.TrimSpace(a.Model.Name)
	}
	switch length := utf8.RuneCountInString; {
	case a.Name == "" || length(a.Name) > maxName || strings.ContainsFunc(a.Name, unicode.IsControl):
		return i18n.Errorf("give the assistant a name of at most %d characters", maxName)
	case length(a.Purpose) > maxPurpose:
		return i18n.Errorf("say what the assistant is for in at most %d characters", maxPurpose)
	case length(a.Instructions) > maxInstructions:
		return i18n.Errorf("shorten the instructions to %d characters", maxInstructions)
	case a.Model != nil && (a.Model.Server == "" || a.Model.Name == ""):
		return i18n.New("name the assistant's model, or let it use the one in Settings")
	}
	return nil
}

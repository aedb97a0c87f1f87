package skill

import (
	"path/filepath"
	"strings"

	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/textedit"
)

// MaxInstructionBytes is how much of AGENTS.md goes into each request.
const MaxInstructionBytes = 16_000

// Instructions returns the path of the workspace's AGENTS.md, or "" if there is none, and its text.
// The error says why that text is not all of it.
func Instructions(guard *pathguard.Guard) (path, text string, err error) {
	// A workspace can be too large to list for each task.
	for _, name := range []string{"AGENTS.md", "agents.md", "Agents.md", "AGENTS.MD"} {
		path = filepath.Join(guard.Workspace(), name)
		if _, err := pathguard.Lstat(path); err == nil {
			text, err = readInstructions(guard, path)
			return path, text, err
		}
	}
	return "", "", nil
}

func readInstructions(guard *pathguard.Guard, path string) (string, error) {
	file, err := guard.OpenObeyed(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	lines, err := textedit.ReadLines(file, 0, 0, MaxInstructionBytes)
	if err == nil && lines.More {
		err = i18n.Errorf("only its first %d kB are used", MaxInstructionBytes/1000)
	}
	return strings.TrimSpace(lines.Text), err
}

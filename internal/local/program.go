package local

import (
	"os"
	"os/exec"

	"steward/internal/i18n"
	"steward/protocol"
)

const (
	programName     = "llama-server"
	programVariable = "STEWARD_LLAMA_SERVER"
)

// Program returns the path of llama-server. If there is none, the error has the command that installs it.
func Program() (string, error) {
	places := append([]string{programName}, installed()...)
	missing := i18n.Text("A local model needs llama.cpp's llama-server, which is not installed")
	if chosen := os.Getenv(programVariable); chosen != "" {
		places, missing = []string{chosen}, i18n.Sprintf("%s names %s, which is not a program", programVariable, chosen)
	}
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil {
			return path, nil
		}
	}
	return "", protocol.Errorf(protocol.CodeSetup, "%s. Run “%s” in a terminal to install it.", missing, installCommand())
}
